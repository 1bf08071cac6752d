import { Object3D, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { actor, jointOf, popOf, run } from '../support/actors.js';
import { SKINNED_AVATARS, sample } from '../support/samples.js';
import { degrees, FORWARD } from '../support/scenes.js';

const placeOf = (object) => object.getWorldPosition(new Vector3());
const axisOf = (object, ...axis) =>
  new Vector3(...axis).applyQuaternion(object.getWorldQuaternion(new Quaternion()));
const THREE_RIGS = [null, 'avatars/Crimsom.vrm', 'avatars/m2m_human-female.glb'];
const actorIn = (file, context) => actor({ avatar: file ? sample(context, file) : undefined });

test.for(SKINNED_AVATARS)(
  "a sword in the socket of %s points the mannequin's way, and is a metre long",
  async (file, context) => {
    const [ours, theirs] = [await actor(), await actorIn(file, context)].map((hero) => {
      run(hero, 1, { stance: 'sword' });
      return ['rightHand', 'leftHand', 'head'].map((bone) => hero.avatar.socket(bone));
    });
    expect(axisOf(ours[0], 0, 1, 0).y).toBeGreaterThan(0.6);
    for (const [i, socket] of theirs.entries()) {
      for (const axis of [
        [0, 1, 0],
        [0, 0, 1],
      ])
        expect(degrees(axisOf(socket, ...axis).angleTo(axisOf(ours[i], ...axis)))).toBeLessThan(1);
      expect(socket.localToWorld(new Vector3(0, 1, 0)).distanceTo(placeOf(socket))).toBeCloseTo(1, 3);
    }
  },
);

test.for(THREE_RIGS)(
  'a hand of %s reaches a point by its weight, holds it as the body sways, and lets go with no pop',
  async (file, context) => {
    const hero = await actorIn(file, context);
    const palm = hero.avatar.socket('leftHand');
    const target = jointOf(hero, 'leftUpperArm').add(new Vector3(0.05, 0, 0.25));
    const free = placeOf(palm).distanceTo(target);
    const gaps = [];
    const path = [{ weight: 0.5 }, {}, null].flatMap((options) => {
      hero.reach('left', options && target, options ?? {});
      const points = run(hero, 1.5, {}, () => placeOf(palm));
      gaps.push(Math.max(...points.slice(-20).map((point) => point.distanceTo(target))));
      return points;
    });
    expect(gaps).toEqual([expect.closeTo(free / 2, 1), expect.closeTo(0, 2), expect.closeTo(free, 1)]);
    expect(popOf(path)).toBeLessThan(0.03);
  },
);

test.for(THREE_RIGS)(
  'the left hand of %s stays on a grip of the prop in its right, at a sprint',
  async (file, context) => {
    const hero = await actorIn(file, context);
    const grip = new Object3D().translateY(-0.08);
    hero.avatar.socket('rightHand').add(new Object3D().add(grip));
    const chest = new Object3D().translateZ(0.22).translateY(-0.02);
    hero.avatar.socket('chest').add(chest);
    hero.reach('right', chest, { turn: false });
    hero.reach('left', grip);
    run(hero, 1.2);
    const palm = hero.avatar.socket('leftHand');
    const errors = run(hero, 1, { ...FORWARD, sprint: true }, () => [
      placeOf(palm).distanceTo(placeOf(grip)),
      degrees(axisOf(palm, 0, 1, 0).angleTo(axisOf(grip, 0, 1, 0))),
    ]);
    expect(Math.max(...errors.map(([gap]) => gap))).toBeLessThan(0.005);
    expect(Math.max(...errors.map(([, angle]) => angle))).toBeLessThan(0.5);
  },
);

test('a point out of reach is pointed at, and a wrong hand, bone or weight is refused', async () => {
  const hero = await actor();
  hero.reach('right', [-9, 1.4, 0]);
  run(hero, 1);
  expect(jointOf(hero, 'rightHand').sub(jointOf(hero, 'rightUpperArm')).normalize().x).toBeLessThan(-0.98);
  expect(() => hero.reach('rihgt', null)).toThrow('did you mean "right"?');
  expect(() => hero.reach('left', [0, 0, 0], { weight: 2 })).toThrow('weight: expected a number from 0 to 1');
  expect(() => hero.avatar.socket('righthand')).toThrow('did you mean "rightHand"?');
});
