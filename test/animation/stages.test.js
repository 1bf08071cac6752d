import { readFile } from 'node:fs/promises';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Figure, loadAvatar, loadCharacter, Tracker } from '../../src/index.ts';
import { sample } from '../support/samples.js';
import { degrees, dressed, FLOOR, FORWARD, TICK, worldOf } from '../support/scenes.js';

const world = worldOf({ boxes: [FLOOR] });
const load = (options) => loadCharacter({ world, read: readFile, ...options });
const placeOf = ({ avatar }, bone) => avatar.bone(bone).getWorldPosition(new Vector3());
const hold = (character, input, seconds) => {
  for (let tick = 0; tick < Math.round(seconds / TICK); tick++) character.update(TICK, input);
};

/** Raises the left arm at a radian a second. */
function raiser() {
  const turn = new Quaternion();
  return {
    name: 'raise',
    state: { angle: 0 },
    update(_, { dt }) {
      this.state.angle = Math.min(1.4, this.state.angle + dt);
    },
    evaluate(pose) {
      pose.setRotation('leftUpperArm', turn.setFromAxisAngle(new Vector3(0, 0, 1), this.state.angle));
    },
  };
}

describe("a game's own stage", () => {
  test('poses a character until it is taken out', async () => {
    const hero = await load();
    const remove = hero.addStage(raiser());
    hold(hero, {}, 2);
    expect(placeOf(hero, 'leftHand').y).toBeGreaterThan(1.7);
    remove();
    hold(hero, {}, TICK);
    expect(placeOf(hero, 'leftHand').y).toBeLessThan(1);
  });

  test('poses a figure in the same way', async () => {
    const { avatar, clips } = await dressed();
    const tracker = new Tracker();
    const figure = new Figure(tracker, avatar, clips);
    figure.addStage(raiser());
    for (let frame = 0; frame < 120; frame++) {
      tracker.update(1 / 60, { position: [0, 0, 0] });
      figure.update(1 / 60);
    }
    expect(placeOf(figure, 'leftHand').y).toBeGreaterThan(1.7);
  });

  test('has its state in a snapshot', async () => {
    const [hero, stage] = [await load(), raiser()];
    hero.addStage(stage);
    hold(hero, {}, 0.5);
    const snapshot = hero.snapshot();
    hold(hero, {}, 0.5);
    hero.restore(snapshot);
    expect(stage.state.angle).toBeCloseTo(0.5, 9);
  });

  test('runs before the spring bones', async (context) => {
    const hero = await load({ avatar: sample(context, 'avatars/Godette_vrm_v4.vrm') });
    const { vrm } = hero.avatar;
    const update = vrm.springBoneManager.update.bind(vrm.springBoneManager);
    let seen = 0;
    vrm.springBoneManager.update = (dt) => {
      seen = placeOf(hero, 'leftHand').y - placeOf(hero, 'leftUpperArm').y;
      update(dt);
    };
    hero.addStage(raiser());
    hold(hero, {}, 2);
    expect(seen).toBeGreaterThan(0.1);
  });

  test.for(['the mannequin', 'avatars/KayKit_Knight.glb', 'avatars/RiggedFigure.glb'])(
    'is told where the joints of %s end up',
    async (name, context) => {
      const hero = await load({ avatar: name === 'the mannequin' ? undefined : sample(context, name) });
      const told = { leftHand: new Vector3(), rightFoot: new Vector3(), head: new Vector3() };
      hero.addStage({
        name: 'read',
        evaluate(pose) {
          for (const [bone, target] of Object.entries(told)) pose.getPosition(bone, target);
        },
      });
      hold(hero, { move: [1, 1] }, 0.5);
      for (const [bone, position] of Object.entries(told))
        expect(hero.object.worldToLocal(placeOf(hero, bone)).distanceTo(position)).toBeLessThan(1e-4);
    },
  );

  test('is told of the signals, the planted feet and the world', async () => {
    const hero = await load();
    const seen = [];
    hero.addStage({
      name: 'read',
      evaluate({ planted }, { signals, world }) {
        const above = signals.position.clone().setY(2);
        seen.push({ planted: `${planted}`, ground: world.raycast(above, [0, -1, 0], 5).distance });
      },
    });
    hold(hero, FORWARD, 2);
    expect(new Set(seen.map(({ planted }) => planted)).size).toBe(4);
    expect(seen.at(-1).ground).toBeCloseTo(2, 9);
  });

  test('is refused with its cause', async () => {
    const hero = await load();
    hero.addStage(raiser());
    expect(() => hero.addStage(raiser())).toThrow('stage "raise": another stage has the same name');
    expect(() => hero.addStage({ name: 'idle' })).toThrow(
      'expected a stage with a name and an evaluate function',
    );
    hero.addStage({ name: 'typo', evaluate: (pose) => pose.getPosition('lefthand', new Vector3()) });
    expect(() => hero.update(TICK)).toThrow(/unknown bone "lefthand".*leftHand/);
  });
});

test('a new avatar still looks where the last was told to, and goes on with its clip', async () => {
  const hero = await load();
  hero.lookAt([5, 1.6, 3]);
  hero.play('wave');
  hold(hero, {}, 0.2);
  hero.setAvatar(await loadAvatar(undefined, { read: readFile }));
  expect(hero.playing).toBe('wave');
  hero.stopPlaying();
  hold(hero, {}, 1);
  const { x, z } = hero.avatar.bone('head').getWorldDirection(new Vector3());
  expect(degrees(Math.atan2(x, z))).toBeGreaterThan(40);
});
