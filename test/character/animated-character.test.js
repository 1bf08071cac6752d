import { readFile } from 'node:fs/promises';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { InputError, loadBlendSet, loadCharacter } from '../../src/index.ts';
import { degrees, dressed, toward, worldOf } from '../support/scenes.js';

const RUN = { move: [0, 1] };

async function hero(options = {}) {
  const { avatar, clips } = await dressed();
  const character = await loadCharacter({ world: worldOf(), avatar, clips, ...options });
  const run = (seconds, input = {}) => {
    for (let i = 0; i < seconds * 60; i++)
      character.update(1 / 60, typeof input === 'function' ? input(i / 60) : input);
  };
  const at = (bone) => avatar.bone(bone).getWorldPosition(new Vector3());
  /** Degrees to the left of the facing that the head looks. */
  const look = () => {
    const ahead = new Vector3(0, 0, 1).applyQuaternion(
      avatar.bone('head').getWorldQuaternion(new Quaternion()),
    );
    ahead.applyAxisAngle(new Vector3(0, 1, 0), -character.signals.facing);
    return degrees(Math.atan2(ahead.x, ahead.z));
  };
  return { character, run, at, look };
}

const setWith = (layers) =>
  loadBlendSet(
    new TextEncoder().encode(JSON.stringify({ format: 'forestep-blend-set', version: 1, layers })),
    { read: readFile },
  );

describe("a game's clip", () => {
  test('a wave raises a hand, leaves the running legs alone, and ends', async () => {
    const [waver, runner] = [await hero(), await hero()];
    for (const { run } of [waver, runner]) run(1, RUN);
    waver.character.play('wave');
    for (const { run } of [waver, runner]) run(0.8, RUN);
    expect(waver.character.playing).toBe('wave');
    expect(waver.at('rightHand').y - runner.at('rightHand').y).toBeGreaterThan(0.3);
    expect(waver.at('leftFoot').distanceTo(runner.at('leftFoot'))).toBeLessThan(1e-6);
    for (const { run } of [waver, runner]) run(4, RUN);
    expect(waver.character.playing).toBe(null);
    expect(waver.at('rightHand').distanceTo(runner.at('rightHand'))).toBeLessThan(1e-3);
  });

  test('asking each frame for the clip that is playing changes nothing', async () => {
    const [once, often] = [await hero(), await hero()];
    once.character.play('wave');
    once.run(1);
    often.run(1, () => often.character.play('wave') ?? {});
    expect(often.at('rightHand')).toEqual(once.at('rightHand'));
  });

  test('a snapshot in mid-wave plays on the same', async () => {
    const { character, run, at } = await hero();
    character.play('wave', { loop: true });
    run(0.5, RUN);
    const snapshot = character.snapshot();
    run(0.5, RUN);
    const hand = at('rightHand');
    character.stopPlaying();
    run(2);
    character.restore(snapshot);
    run(0.5, RUN);
    expect(at('rightHand')).toEqual(hand);
  });

  test('it can be switched off', async () => {
    const { character, run, at } = await hero({ preset: { animation: { ownClips: false } } });
    character.play('wave');
    run(0.8);
    expect(at('rightHand').y).toBeLessThan(1);
  });

  test.each([
    [(character) => character.play('wav'), /play: .*"wav".*wave/],
    [(character) => character.play('wave', { body: 'arms' }), /body: expected "upper" or "whole"/],
    [(character) => character.play('wave', { speed: 0 }), /speed: expected/],
    [(character) => character.lookAt([0, 1]), /target: expected three/],
    [(character) => character.setLayer('aim', {}), /setLayer: .*"aim"/],
    [(character) => character.on('footsteps', () => {}), /on: .*footstep/],
  ])('a bad call is refused: %#', async (call, message) => {
    const { character } = await hero();
    expect(() => call(character)).toThrow(InputError);
    expect(() => call(character)).toThrow(message);
  });
});

describe("a user's own blend space", () => {
  const samples = [
    { clip: 'idle', at: [0] },
    { clip: 'brace', at: [5] },
  ];

  test('follows a signal', async () => {
    const { character, run, at } = await hero({
      clips: await setWith({ push: { axes: ['speed'], samples } }),
    });
    const heights = [0, 0.5, 1].map((share) => {
      run(1.5, { move: [0, share] });
      return at('leftHand').y - at('hips').y;
    });
    expect(heights[1] - heights[0]).toBeGreaterThan(0.08);
    expect(heights[2] - heights[1]).toBeGreaterThan(0.08);
    expect(character.blendInputs().push[0]).toBeCloseTo(1, 3);
  });

  test('follows the game, by its axis and its weight', async () => {
    const { character, run, at } = await hero({
      clips: await setWith({ push: { axes: ['game'], samples } }),
    });
    const heights = [{}, { at: [5] }, { weight: 0 }].map((values) => {
      character.setLayer('push', values);
      run(1);
      return at('leftHand').y;
    });
    expect(heights[1] - heights[0]).toBeGreaterThan(0.3);
    expect(heights[2]).toBeCloseTo(heights[0], 1);
  });

  test('what the game has set, and a look, last through a teleport', async () => {
    const { character, run, at, look } = await hero({
      clips: await setWith({ push: { axes: ['game'], samples } }),
    });
    character.setLayer('push', { at: [5] });
    character.lookAt([13, 1.6, 3]);
    character.teleport([10, 0, 0]);
    run(1);
    expect(at('leftHand').y).toBeGreaterThan(1.15);
    expect(look()).toBeGreaterThan(35);
  });

  test('a misspelt signal is named', async () => {
    await expect(setWith({ push: { axes: ['sped'], samples } })).rejects.toThrow(
      /layers\.push: axes: .*"sped".*speed/,
    );
  });
});

describe('the head', () => {
  test.each([60, -60])('looks into a turn of %d°/s, toward where the path will be', async (rate) => {
    const { character, run, look } = await hero();
    const turning = (t) => ({ move: toward(rate * t, 0.3) });
    run(3, turning);
    const [{ position }] = character.trajectory([0.66], 'extrapolated');
    const way = position
      .clone()
      .sub(character.signals.position)
      .applyAxisAngle(new Vector3(0, 1, 0), -character.signals.facing);
    expect(Math.abs(look() - degrees(Math.atan2(way.x, way.z)))).toBeLessThan(10);
    expect(look() * Math.sign(rate)).toBeGreaterThan(15);

    const stiff = await hero({ preset: { animation: { headLook: false } } });
    stiff.run(3, turning);
    expect(Math.abs(stiff.look())).toBeLessThan(6);
  });

  test('looks at what the game points out, and back again', async () => {
    const { character, run, look } = await hero();
    character.lookAt([3, 1.6, 3]);
    run(1);
    expect(Math.abs(look() - 45)).toBeLessThan(6);
    character.lookAt(null);
    run(1);
    expect(Math.abs(look())).toBeLessThan(6);
  });
});

describe('events', () => {
  test('footsteps alternate, where the feet then are', async () => {
    const { character, run, at } = await hero();
    run(1, RUN);
    const steps = [];
    const stop = character.on('footstep', ({ foot, point, speed }) =>
      steps.push({ foot, point: point.clone(), speed }),
    );
    for (let frame = 0; frame < 198; frame++) {
      const before = steps.length;
      character.update(1 / 60, RUN);
      if (steps.length > before)
        expect(at(`${steps[before].foot}Toes`).distanceTo(steps[before].point)).toBeLessThan(0.1);
    }
    // The run's cycle is 0.66 s.
    expect(steps.length).toBe(10);
    expect(steps.slice(1).every(({ foot, speed }, i) => foot !== steps[i].foot && speed === 5)).toBe(true);
    stop();
    run(1, RUN);
    expect(steps.length).toBe(10);
  });

  test('a drop of 2 m lands once, at the speed of a free fall', async () => {
    const { character, run } = await hero({ position: [0, 2, 0] });
    const landings = [];
    character.on('landing', (event) => landings.push({ ...event }));
    run(2);
    expect(landings).toMatchObject([
      {
        surface: 'ground',
        time: expect.closeTo(Math.sqrt(4 / 9.81), 1),
        speed: expect.closeTo(Math.sqrt(4 * 9.81), 0.7),
        fallen: expect.closeTo(2, 0.9),
      },
    ]);
  });

  test('a teleport out of a fall is no landing, and events can be switched off', async () => {
    const { character, run } = await hero({ position: [0, 20, 0] });
    let heard = 0;
    for (const type of ['landing', 'footstep']) character.on(type, () => heard++);
    run(0.5);
    character.teleport([0, 0, 0]);
    run(0.5);
    character.configure({ animation: { events: false } });
    run(2, { ...RUN, jump: true });
    expect(heard).toBe(0);
  });
});
