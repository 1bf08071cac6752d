import { readFile } from 'node:fs/promises';
import { VRMLoaderPlugin, VRMUtils } from '@pixiv/three-vrm';
import { createVRMAnimationClip, VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import validator from 'gltf-validator';
import { AnimationMixer, Box3, LoopOnce, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { loadClipFile } from '../../src/formats/clip-file.ts';
import { unpackGltf } from '../../src/formats/glb.ts';
import { bakeTake, loadAvatar } from '../../src/index.ts';
import { Rehearsal } from '../../src/testing/index.ts';
import { figure } from '../support/figure.js';
import { loadPlain } from '../support/plain-three.js';
import { SKINNED_AVATARS, sample } from '../support/samples.js';
import { distance, dressed, largest, play, takeOf } from '../support/scenes.js';

const MANNEQUIN = new URL('../../models/mannequin.vrm', import.meta.url);
const TAKE = {
  duration: 2,
  start: { position: [3, 0, -2], yaw: 170 },
  input: [
    { t: 0, move: [0, -1] },
    { t: 0.6, move: [-1, 0] },
    { t: 1, jump: true },
  ],
};
const hz = 30;
const pathOf = (context, name) => (name === 'the mannequin' ? MANNEQUIN : sample(context, name));

async function errorsIn(bytes) {
  const { issues } = await validator.validateBytes(bytes);
  return issues.messages.filter(({ severity }) => severity === 0);
}

/** The worst distance of a replayed joint from ours. */
function replayError(frames, root, clip, nodeOf, update = () => {}) {
  const mixer = new AnimationMixer(root);
  Object.assign(mixer.clipAction(clip).setLoop(LoopOnce).play(), { clampWhenFinished: true });
  return largest(
    frames.flatMap(({ joints }, i) => {
      mixer.update(i === 0 ? 0 : 1 / hz);
      update();
      return Object.entries(joints).flatMap(([bone, place]) =>
        /Eye|jaw/.test(bone) ? [] : distance(nodeOf(bone).getWorldPosition(new Vector3()).toArray(), place),
      );
    }),
  );
}

function skinBounds(root) {
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  const { min, max } = new Box3().setFromObject(root, true);
  return [...min, ...max];
}

/** How many meshes have a colour texture. */
function coloursOf(root) {
  return root.getObjectsByProperty('isMesh', true).filter(({ material }) => [material].flat()[0].map).length;
}

function imagesOf(bytes) {
  const { json, binary } = unpackGltf(new Uint8Array(bytes));
  return (json.images ?? []).map(({ bufferView }) => {
    const { byteOffset = 0, byteLength } = json.bufferViews[bufferView];
    return Buffer.from(binary.subarray(byteOffset, byteOffset + byteLength)).toString('base64');
  });
}

test.for(['the mannequin', ...SKINNED_AVATARS])(
  'a GLB of %s is valid, and replays in plain three with its joints, skin and textures',
  async (name, context) => {
    const options = await dressed(pathOf(context, name));
    const bytes = await bakeTake(takeOf(TAKE), { ...options, hz });
    expect(await errorsIn(bytes)).toEqual([]);
    const frames = play(TAKE, { ...options, hz });
    const { scene, animations } = await loadPlain(bytes);
    const nodes = new Map();
    scene.traverse((node) => nodes.set(node.userData.name, node));
    const nodeOf = (bone) => nodes.get(options.avatar.bones[bone]) ?? nodes.get(bone);
    const error = replayError(frames, scene, animations[0], nodeOf);
    expect(figure(`replay of ${name}, m`, error)).toBeLessThan(0.001);
    expect(distance(skinBounds(scene), skinBounds(options.avatar.object))).toBeLessThan(0.002);
    const [baked, original] = [bytes, await readFile(pathOf(context, name))].map(imagesOf);
    expect(baked.every((image) => original.includes(image))).toBe(true);
    expect(coloursOf(scene)).toBe(coloursOf(options.avatar.scene));
  },
);

test.for(['the mannequin', ...SKINNED_AVATARS.filter((name) => name.endsWith('.vrm'))])(
  'a VRMA of %s is valid, and replays in three-vrm',
  async (name, context) => {
    const options = await dressed(pathOf(context, name));
    const bytes = await bakeTake(takeOf(TAKE), { ...options, hz, format: 'vrma' });
    expect(await errorsIn(bytes)).toEqual([]);
    const { vrm } = (await loadPlain(await readFile(pathOf(context, name)), VRMLoaderPlugin)).userData;
    VRMUtils.rotateVRM0(vrm);
    // three-vrm binds its tracks by name, and one of these avatars has no names.
    for (const [bone, { node }] of Object.entries(vrm.humanoid.normalizedHumanBones))
      node.name = `for_${bone}`;
    const [animation] = (await loadPlain(bytes, VRMAnimationLoaderPlugin)).userData.vrmAnimations;
    const error = replayError(
      play(TAKE, { ...options, hz }),
      vrm.scene,
      createVRMAnimationClip(animation, vrm),
      (bone) => vrm.humanoid.getRawBoneNode(bone),
      () => vrm.update(1 / hz),
    );
    expect(figure(`replay of ${name}, m`, error)).toBeLessThan(0.001);
  },
);

test.each(['glb', 'vrma'])(
  'in place, a %s stays on the spot; with root motion it goes where the take did',
  async (format) => {
    const options = await dressed();
    const end = async (inPlace) => {
      const { hips } = (
        await loadClipFile(await bakeTake(takeOf(TAKE), { ...options, hz, format, inPlace }))
      ).clip();
      return [...hips.slice(-3)];
    };
    const [x, , z] = await end(true);
    expect(Math.hypot(x, z)).toBeLessThan(0.5);
    expect(distance(await end(false), play(TAKE, { ...options, hz }).at(-1).joints.hips)).toBeLessThan(0.001);
  },
);

test('baking leaves a worn avatar on its character, in its pose', async () => {
  const { avatar, clips } = await dressed();
  const run = new Rehearsal();
  run.character.setAvatar(avatar, clips);
  run.hold({ move: [1, 0] }, 1);
  const foot = () => avatar.bone('leftFoot').getWorldPosition(new Vector3()).toArray();
  const before = foot();
  await bakeTake(takeOf(TAKE), { avatar, clips });
  expect(foot()).toEqual(before);
});

test('a baked GLB can be worn again', async () => {
  const options = await dressed();
  const again = await loadAvatar(await bakeTake(takeOf(TAKE), { ...options, hz: 1 }));
  expect(again.bones).toEqual(options.avatar.bones);
  expect(again.rig.head.distanceTo(options.avatar.rig.head)).toBeLessThan(1e-5);
});

test.each([
  [{ format: 'fbx' }, 'format: expected "glb" or "vrma", got "fbx"'],
  [{ hz: 0 }, 'hz: expected a rate above 0'],
  [{ hz: 1000 }, 'duration: 600 s at 1000 Hz is over 216001 frames'],
  [{ clips: undefined }, 'it needs an avatar and clips'],
])('%j is refused', async (bad, message) => {
  await expect(bakeTake(takeOf({ duration: 600 }), { ...(await dressed()), ...bad })).rejects.toThrow(
    message,
  );
});
