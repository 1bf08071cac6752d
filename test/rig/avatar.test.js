import { readFile } from 'node:fs/promises';
import { Box3, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Avatar, loadAvatar } from '../../src/index.ts';
import { Rehearsal } from '../../src/testing/index.ts';
import { aroundBody, bodyLean } from '../support/posture.js';
import { SKINNED_AVATARS, sample } from '../support/samples.js';
import { between, degrees, distance, dressed, largest, mean, play, steer } from '../support/scenes.js';

const leftTurn = { duration: 4, input: steer(4, (t) => degrees(t)) };

function lowestSkin(avatar) {
  avatar.object.parent.updateMatrixWorld(true);
  const skins = avatar.object.getObjectsByProperty('isSkinnedMesh', true);
  return Math.min(...skins.map((skin) => new Box3().setFromObject(skin, true).min.y));
}

describe.for(SKINNED_AVATARS)('%s', (name) => {
  const wearing = (context) => dressed(sample(context, name));

  test('faces and leans in a left turn as the mannequin does', async (context) => {
    const frames = between(play(leftTurn, await wearing(context)), 1.5);
    const across = (frame) =>
      aroundBody(frame, 'leftUpperLeg').map((value, i) => value - aroundBody(frame, 'rightUpperLeg')[i]);
    expect(Math.abs(mean(frames.map(across).map(([x, , z]) => degrees(Math.atan2(-z, x)))))).toBeLessThan(12);
    expect(mean(frames.map(bodyLean)) / frames[0].lean).toBeCloseTo(0.8, 0.6);
  });

  test('stands with its soles on the ground and its arms down', async (context) => {
    const options = await wearing(context);
    const { joints } = play({ duration: 0.5 }, options).at(-1);
    expect(Math.abs(lowestSkin(options.avatar))).toBeLessThan(0.015);
    expect(joints.leftUpperArm[1] - joints.leftHand[1]).toBeGreaterThan(
      0.8 * distance(joints.leftUpperArm, joints.leftHand),
    );
  });
});

test('a VRM with no skinned mesh still plays', async (context) => {
  const frames = play(
    leftTurn,
    await dressed(sample(context, 'avatars/VRMC_vrm_expressions_isBinary_Overridden.vrm')),
  );
  expect(mean(between(frames, 1.5).map(bodyLean))).toBeGreaterThan(15);
});

test.each([0.5, 2])(
  'an avatar scaled by %d has its soles on the ground, standing and walking',
  async (scale) => {
    const { avatar: original, clips } = await dressed();
    original.vrm.scene.scale.setScalar(scale);
    const avatar = new Avatar(original.vrm);
    const run = new Rehearsal();
    run.character.setAvatar(avatar, clips);
    expect(avatar.bone('head').getWorldPosition(new Vector3()).y).toBeCloseTo(1.57 * scale, 1);
    expect(Math.abs(lowestSkin(avatar))).toBeLessThan(0.005 * scale);
    run.hold({ move: [0, 0.28 * scale] }, 1);
    for (let i = 0; i < 8; i++) {
      run.hold({ move: [0, 0.28 * scale] }, 0.13);
      expect(Math.abs(lowestSkin(avatar))).toBeLessThan(0.015 * scale);
    }
  },
);

test('measuring an avatar twenty times while it crouches gives the same result', async () => {
  const options = await dressed();
  const crouch = { duration: 1.4, start: { position: [0, 8, 0] } };
  const first = play(crouch, { ...options, hz: 5 }).at(-1).joints;
  expect(first.hips[1]).toBeLessThan(0.7);
  for (let i = 0; i < 20; i++) {
    const again = play(crouch, { ...options, avatar: new Avatar(options.avatar.vrm), hz: 5 }).at(-1).joints;
    expect(largest(Object.keys(first).map((joint) => distance(first[joint], again[joint])))).toBeLessThan(
      1e-9,
    );
  }
});

test('hair swings in a run, and a teleport does not whip it', async (context) => {
  const { avatar, clips } = await dressed(sample(context, 'avatars/Godette_vrm_v4.vrm'));
  const run = new Rehearsal();
  run.character.setAvatar(avatar, clips);
  const joints = [...avatar.vrm.springBoneManager.joints];
  const bend = () =>
    largest(joints.map((joint) => degrees(joint.bone.quaternion.angleTo(joint._initialLocalRotation))));
  const atRest = run.hold({}, 2) && bend();
  expect(run.hold({ move: [0, 1] }, 1) && bend()).toBeGreaterThan(atRest + 10);
  run.character.teleport([50, 0, 0]);
  expect(run.hold({}, 0.05) && bend()).toBeLessThan(atRest + 5);
});

describe('a bad avatar gets one clear message', () => {
  const mannequin = () => readFile(new URL('../../models/mannequin.vrm', import.meta.url));
  const replaced = async (from, to) =>
    Buffer.from((await mannequin()).toString('latin1').replaceAll(from, to), 'latin1');

  test.each([
    ['empty', async () => new Uint8Array(), 'the file is empty'],
    ['text', async () => Buffer.from('<!doctype html><p>Not found'), 'not a VRM file'],
    ['cut off', async () => (await mannequin()).subarray(0, 5000), 'cut off after 5000 of'],
    ['short of a bone', () => replaced('"leftFoot":', '"leftFoox":'), 'leftFoot'],
  ])('%s', async (_, bytes, cause) => {
    await expect(loadAvatar(await bytes(), { name: 'hero.vrm' })).rejects.toThrow(
      new RegExp(`^hero.vrm: [^\\n]*${cause}[^\\n]*$`),
    );
  });

  test('in Node without a reader, it says what to pass', async () => {
    await expect(loadAvatar()).rejects.toThrow('{ read: readFile }');
  });
});
