import { readFileSync } from 'node:fs';
import { VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import { Vector3, Vector4 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const FOLDER = new URL('../../clips/', import.meta.url);

export const blendSet = JSON.parse(readFileSync(new URL('blend-set.json', FOLDER), 'utf8'));

export function clipBytes(name) {
  return new Uint8Array(readFileSync(new URL(blendSet.clips[name].file, FOLDER)));
}

/** A committed clip, as three-vrm-animation reads it, with its entry in the blend set. */
export async function loadClip(name) {
  const loader = new GLTFLoader().register((parser) => new VRMAnimationLoaderPlugin(parser));
  const { scene, userData } = await loader.parseAsync(clipBytes(name).buffer, '');
  const [{ duration, humanoidTracks }] = userData.vrmAnimations;
  const sampler = (track) => {
    const interpolant = track.createInterpolant();
    return (phase) => interpolant.evaluate(phase * duration);
  };
  return {
    ...blendSet.clips[name],
    duration,
    tracks: humanoidTracks,
    bones: new Map([...humanoidTracks.rotation.keys()].map((bone) => [bone, scene.getObjectByName(bone)])),
    hipsAt: sampler(humanoidTracks.translation.get('hips')),
    rotationAt: new Map([...humanoidTracks.rotation].map(([bone, track]) => [bone, sampler(track)])),
  };
}

/**
 * Poses an even blend of clips at a phase. Gives each joint's position in character space, each bone's
 * local rotation, and each foot's heel, ball and tip on the sole.
 */
export function poseAt(phase, ...clips) {
  const { bones } = clips[0];
  const hips = bones.get('hips');
  hips.position.set(0, 0, 0);
  for (const clip of clips) {
    hips.position.addScaledVector(new Vector3().fromArray(clip.hipsAt(phase)), 1 / clips.length);
  }
  const pose = { rotations: {} };
  for (const [name, bone] of bones) {
    const sum = new Vector4(0, 0, 0, 0);
    for (const clip of clips) {
      const q = new Vector4().fromArray(clip.rotationAt.get(name)(phase));
      sum.addScaledVector(q, q.dot(sum) < 0 ? -1 : 1);
    }
    pose.rotations[name] = bone.quaternion.copy(sum.normalize()).clone();
  }
  hips.updateMatrixWorld(true);
  const point = (bone, ...offset) => new Vector3(...offset).applyMatrix4(bones.get(bone).matrixWorld);
  for (const name of bones.keys()) pose[name] = point(name);
  for (const side of ['left', 'right']) {
    pose[`${side}Heel`] = point(`${side}Foot`, 0, -0.08, -0.06);
    pose[`${side}Ball`] = point(`${side}Toes`, 0, -0.025, 0);
    pose[`${side}Tip`] = point(`${side}Toes`, 0, -0.025, 0.07);
  }
  return pose;
}

/** `count` evenly spaced poses from the start of a clip, or blend, to just before its end. */
export function posesOf(count, ...clips) {
  return Array.from({ length: count }, (_, i) => poseAt(i / count, ...clips));
}
