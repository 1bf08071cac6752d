import { BoxGeometry, Group, Mesh } from 'three';
import { expect, test } from 'vitest';
import { Character, MeshWorld } from '../../src/index.ts';
import { assertCameTrue, Rehearsal } from '../../src/testing/index.ts';
import { aroundBody } from '../support/posture.js';
import { seeded } from '../support/random.js';
import {
  between,
  box,
  distance,
  dressed,
  FLOOR,
  largest,
  play,
  toward,
  turnBetween,
} from '../support/scenes.js';

const deck = (motion) => ({ boxes: [], platforms: [{ ...box([-6, 6], [-1, 0], [-6, 6]), ...motion }] });

test('on a platform turning at 45°/s it turns with it, idle, with no lean and its feet planted', async () => {
  const frames = play(
    { duration: 5, level: deck({ spin: 45 }), start: { position: [0, 0, 4] } },
    { ...(await dressed()), hz: 60 },
  );
  for (const frame of frames) {
    expect(
      distance(frame.position, [toward(45 * frame.t, 4)[0], 0, toward(45 * frame.t, 4)[1]]),
    ).toBeLessThan(1e-6);
    expect(turnBetween(45 * frame.t, frame.facing)).toBeCloseTo(0, 4);
    expect(largest([frame.lean, frame.forwardLean, frame.yawRate, ...frame.velocity])).toBeLessThan(1e-6);
    expect(distance(aroundBody(frame, 'leftFoot'), aroundBody(frames[0], 'leftFoot'))).toBeLessThan(0.003);
  }
});

test.each([[[30, 0, 0]], [[0, 12, 0]], [[5, -12, 5]]])(
  'it rides a platform along %j and back, and the history sees nothing',
  (travel) => {
    const frames = play({ duration: 8, level: deck({ travel }) });
    expect(distance(frames[480].position, travel)).toBeLessThan(1e-6);
    expect(frames.every(({ mode }) => mode === 'ground')).toBe(true);
    expect(
      largest(frames.flatMap(({ lean, forwardLean, pitch, facing }) => [lean, forwardLean, pitch, facing])),
    ).toBeLessThan(1e-5);
  },
);

test('a run on a moving platform reads as the same run on the ground', () => {
  const input = [
    { t: 0.5, move: [0, 1] },
    { t: 1, move: [1, 0] },
    { t: 1.3, jump: true },
  ];
  const [moving, still] = [{ travel: [-30, 5, 9] }, {}].map((motion) =>
    play({ duration: 2, level: deck(motion), input }),
  );
  for (const signal of ['lean', 'facing', 'pitch'])
    expect(largest(moving.map((frame, i) => frame[signal] - still[i][signal]))).toBeLessThan(0.01);
});

test('a jump on a moving platform comes down on the same spot of it', () => {
  const last = play({ duration: 3, level: deck({ travel: [32, 0, 0] }), input: [{ t: 1, jump: true }] }).at(
    -1,
  );
  expect(last.position[0]).toBeCloseTo(24, 0.8);
});

test.each([
  ['sideways', { center: [-9, 1, 0], travel: [32, 0, 0] }],
  ['up', { center: [0, 1, 0], travel: [0, 12, 0] }],
  ['down', { center: [0, 6, 0], travel: [0, -5, 0] }],
])('a landing on a platform that moves %s is predicted from its velocity', (_, motion) => {
  const run = new Rehearsal({
    level: { boxes: [FLOOR], platforms: [{ size: [3, 0.4, 3], ...motion }] },
    position: [0, 8, 0],
  });
  const outcome = run.hold({}, 0.05).land();
  assertCameTrue(outcome);
  expect(outcome.actual.point.y).toBeGreaterThan(1);
});

test('a moving wall shoves the body, and a platform that leaves drops it', () => {
  const shoved = play({
    duration: 4,
    level: { boxes: [FLOOR], platforms: [{ center: [-2, 1, 0], size: [1, 2, 5], travel: [8, 0, 0] }] },
  });
  expect(shoved.at(-1).position[0]).toBeCloseTo(6.8, 3);
  const scraped = play({
    duration: 4,
    level: { ...deck({ travel: [20, 0, 0] }), boxes: [box([1, 2], [0.5, 3], [-9, 9])] },
  });
  expect(largest(between(scraped, 0, 1).map(({ position }) => position[0]))).toBeLessThan(0.71);
  expect(scraped.at(-1).mode).toBe('air');
});

test("in a game's own loop, with uneven frames, it stays on its spot of an accelerating platform", () => {
  const lift = new Mesh(new BoxGeometry(4, 1, 4));
  const world = new MeshWorld(new Group().add(lift));
  world.addPlatform(lift);
  const character = new Character({ world, position: [1, 0.5, 0] });
  const random = seeded(2);
  for (let time = 0; time < 6; ) {
    const dt = random(0.004, 0.03);
    time += dt;
    lift.position.set(3 * Math.sin(time), 2 - 2 * Math.cos(time), 0);
    lift.rotation.y = time;
    world.update(dt);
    character.update(dt);
    lift.updateMatrixWorld();
    expect(
      distance(lift.worldToLocal(character.object.position.clone()).toArray(), [1, 0.5, 0]),
    ).toBeLessThan(0.002);
    expect(Math.abs(character.signals.lean)).toBeLessThan(1e-6);
  }
  world.removePlatform(lift);
  character.update(0.1);
  expect(character.signals.mode).toBe('air');
});

test('a platform that comes down on it does not throw it into the floor or the air', () => {
  const frames = play({
    duration: 4,
    level: {
      boxes: [FLOOR],
      platforms: [{ center: [0, 4, 0], size: [4, 0.4, 4], travel: [0, -4, 0], period: 4 }],
    },
  });
  const heights = frames.map(({ position }) => position[1]);
  expect(Math.min(...heights)).toBeGreaterThan(-0.001);
  expect(largest(heights.slice(1).map((height, i) => height - heights[i]))).toBeLessThan(0.31);
});
