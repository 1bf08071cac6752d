import fc from 'fast-check';
import { Box3, Euler, Matrix4, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { Character, Tracker } from '../../src/index.ts';
import { frameOf } from '../../src/take/frame.ts';
import { Playback } from '../../src/take/playback.ts';
import { parseTake } from '../../src/take/take.ts';
import { dressed, radians, TICK, takeOf, worldOf } from '../support/scenes.js';
import { ABOVE, inputs, levels, platforms, plays, points, presets, runs, within } from './arbitraries.js';
import { expectFinite, expectNear } from './numbers.js';

let worn;
beforeAll(async () => {
  worn = await dressed();
});

function characterIn(level, preset, dress = true) {
  const character = new Character({ world: worldOf(level), preset, position: ABOVE });
  if (dress) character.setAvatar(worn.avatar, worn.clips);
  return character;
}

function* framesIn(character, play) {
  for (const { input, steps } of play) {
    for (const dt of steps) {
      character.update(dt, input);
      yield frameOf(character.signals.time, character, true);
    }
  }
}

/** Metres that a capsule of any size reaches into the boxes, from points along its axis. */
function depthOf({ x, y, z }, { radius, height }, boxes) {
  const axis = Math.max(0, height - 2 * radius);
  const gaps = boxes.map(({ center, size, rotation = [0, 0, 0] }) => {
    const turn = new Matrix4().makeRotationFromEuler(new Euler(...rotation.map(radians)));
    const toBox = turn.setPosition(...center).invert();
    const box = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(...size));
    const gapAt = (_, i) =>
      box.distanceToPoint(new Vector3(x, y + radius + (axis * i) / 40, z).applyMatrix4(toBox));
    return Math.min(...Array.from({ length: 41 }, gapAt));
  });
  return radius - Math.min(...gaps);
}

test('whatever the level, settings, input and frame times, the pose is finite, whole and outside the level', () => {
  const check = (level, preset, play) => {
    const character = characterIn(level, preset);
    const { animator } = character.instance;
    const { pose } = animator.context;
    const normalize = pose.normalize;
    const totals = [];
    pose.normalize = () => {
      if (pose.total !== 0) totals.push(pose.total);
      normalize.call(pose);
    };
    for (const frame of framesIn(character, play)) {
      expectFinite(frame);
      for (const [name, { weights }] of Object.entries(character.blendPoints())) {
        const sum = weights.reduce((a, b) => a + b);
        if (!(Math.abs(sum - 1) < 1e-6 && Math.min(...weights) >= 0))
          expect.fail(`${name} weighs ${weights}`);
      }
      const { position } = character.simulation.state.body;
      expect(depthOf(position, character.settings.movement, level.boxes), `depth at ${frame.t}`).toBeLessThan(
        0.002,
      );
    }
    // Clips of under 1% are left out of the mix.
    for (const total of totals) if (!(Math.abs(total - 1) < 0.05)) expect.fail(`the clips weigh ${total}`);
  };
  fc.assert(fc.property(levels, presets, plays, check), runs(12));
});

test('a landing, a wall and a stop come where and when they were foreseen', () => {
  const seen = { landing: 0, wall: 0, stop: 0 };
  const check = (level, { movement }, play) => {
    const character = characterIn(level, { movement }, false);
    const { signals, simulation } = character;
    for (const { input, steps } of play) {
      for (let i = 0; i < 6 * steps.length; i++) character.update(TICK, input);
      const now = character.snapshot();
      const frame = frameOf(0, character);
      /** `where` gives the place of the event, in a tick that has it. */
      const follow = (kind, held, where) => {
        if (!frame[kind]) return;
        character.restore(now);
        const ticks = frame[kind].time / TICK;
        const misses = [];
        for (let tick = 1; tick <= ticks + 1 + 1e-6; tick++) {
          character.update(TICK, held);
          if (tick > ticks - 1)
            misses.push(where()?.distanceTo(new Vector3(...frame[kind].point)) ?? Infinity);
        }
        expect(Math.min(...misses), `${kind} in ${ticks} ticks from ${now.time}`).toBeLessThan(1e-6);
        seen[kind]++;
      };
      const contact = (kind) => () => {
        const { happened, position } = simulation.state.body[kind];
        return happened ? position : null;
      };
      if (frame.mode !== 'ground') follow('landing', input, contact('touchdown'));
      if (frame.wall?.time > 0) follow('wall', input, contact('wall'));
      // A jump that was pressed just before a landing is about to take it off again.
      if (now.simulation.state.body.jumpBufferTime <= 0)
        follow('stop', { ...input, move: [0, 0] }, () =>
          signals.velocity.length() < 1e-6 ? signals.position : null,
        );
      character.restore(now);
    }
  };
  fc.assert(fc.property(levels, presets, plays, check), runs(60));
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(3);
});

test('a replay is identical, and so is one from a snapshot that another character took', () => {
  const check = (level, preset, before, after) => {
    const first = characterIn(level, preset);
    const start = [...framesIn(first, before)];
    const snapshot = structuredClone(first.snapshot());
    const rest = JSON.stringify([...framesIn(first, after)]);
    const second = characterIn(level, preset);
    expect(JSON.stringify([...framesIn(second, before)]) === JSON.stringify(start), 'replay').toBe(true);
    Array.from(framesIn(second, before.slice(0, 2)));
    second.restore(snapshot);
    expect(JSON.stringify([...framesIn(second, after)]) === rest, 'from the snapshot').toBe(true);
  };
  fc.assert(fc.property(levels, presets, plays, plays, check), runs(6));
});

test('settings may change, and the body be pushed or moved, in the middle of anything', () => {
  const pushes = fc.tuple(within(-60, 60), within(-60, 60), within(-60, 60));
  const changes = fc.array(fc.tuple(presets, plays, pushes, fc.boolean()), { minLength: 2, maxLength: 3 });
  const check = (level, all) => {
    const character = characterIn(level, {});
    for (const [preset, play, push, teleports] of all) {
      character.configure(preset);
      if (teleports) character.teleport(ABOVE, 1, push);
      else character.impulse(push);
      for (const frame of framesIn(character, play.slice(0, 4))) expectFinite(frame);
    }
  };
  fc.assert(fc.property(levels, changes, check), runs(6));
});

test('a tracker that watches any of that gives finite signals', () => {
  const check = (level, preset, play) => {
    const character = characterIn(level, preset, false);
    const tracker = new Tracker({ preset, world: worldOf(level) });
    for (const { input, steps } of play) {
      for (const dt of steps) {
        character.update(dt, input);
        tracker.update(dt, { position: character.signals.position });
        expectFinite(frameOf(dt, { signals: tracker.signals, blendInputs: () => ({}) }));
      }
    }
  };
  fc.assert(fc.property(levels, presets, plays, check), runs(20));
});

test('a take with platforms, a companion and a herd is finite, and the same at any rate and after a scrub back', () => {
  const takes = fc
    .record({
      level: fc.tuple(levels, platforms).map(([level, moving]) => ({ ...level, platforms: moving })),
      preset: presets,
      input: fc
        .array(inputs, { minLength: 5, maxLength: 5 })
        .map((all) => all.map((one, i) => ({ t: 0.7 * i, ...one }))),
      companion: fc.record({ position: points, policy: fc.constantFrom('passage', 'proximity', 'none') }),
      events: fc.array(
        fc.record({ t: within(0, 3), companionHealth: within(0, 1), enemy: fc.option(points) }),
        {
          maxLength: 2,
        },
      ),
      herd: fc.record({
        count: fc.nat(20),
        center: fc.constant([0, 30]),
        wolves: fc.array(fc.record({ position: fc.constant([30, 30]), speed: within(0, 25) }), {
          maxLength: 2,
        }),
      }),
    })
    .map((take) => parseTake(takeOf({ duration: 4, start: { position: ABOVE }, ...take })));
  const framesAt = (playback, from, to, hz) => {
    const frames = [];
    for (let i = from * hz + 1; i <= to * hz; i++) {
      playback.playTo(i / hz);
      const participants = playback.participants.map((participant) => participant.describe());
      const frame = Object.assign(frameOf(i / hz, playback.character), ...participants);
      expectFinite(frame);
      if (i % (hz / 2) === 0) frames.push(frame);
    }
    return frames;
  };
  const check = (take) => {
    const playback = new Playback(take);
    const start = framesAt(playback, 0, 2, 10);
    const snapshot = playback.snapshot();
    const rest = framesAt(playback, 2, 4, 10);
    playback.restore(snapshot);
    expectNear(framesAt(playback, 2, 4, 10), rest, 1e-7);
    expectNear(framesAt(new Playback(take), 0, 2, 46), start, 1e-7);
  };
  fc.assert(fc.property(takes, check), runs(5));
});
