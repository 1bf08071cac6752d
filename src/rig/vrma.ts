import { type VRMAnimation, VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import { type Interpolant, type KeyframeTrack, type Object3D, Quaternion, Vector3 } from 'three';
import { InputError } from '../settings/input-error.js';
import { BONES } from './bones.js';
import type { Clip } from './clip.js';
import { parseGlb } from './gltf.js';

const MAX_RATE = 120;

export async function parseVrma(bytes: Uint8Array<ArrayBuffer>): Promise<Clip> {
  const gltf = await parseGlb(bytes, 'VRMA', (parser) => new VRMAnimationLoaderPlugin(parser));
  const animation: VRMAnimation | undefined = gltf.userData.vrmAnimations?.[0];
  if (!animation) throw new InputError('it holds no VRM animation');

  const bones = gltf.parser.json.extensions.VRMC_vrm_animation.humanoid?.humanBones ?? {};
  const [hip, knee, ankle] = await Promise.all(
    ['leftUpperLeg', 'leftLowerLeg', 'leftFoot'].map(async (bone) => {
      if (!bones[bone]) throw new InputError(`its humanoid has no ${bone}`);
      const node: Object3D = await gltf.parser.getDependency('node', bones[bone].node);
      return node.getWorldPosition(new Vector3());
    }),
  );
  return resample(animation, hip.distanceTo(knee) + knee.distanceTo(ankle));
}

function resample({ duration, humanoidTracks, restHipsPosition }: VRMAnimation, legLength: number): Clip {
  const tracks = [...humanoidTracks.rotation.values(), ...humanoidTracks.translation.values()];
  const keys = Math.max(1, ...tracks.map((track) => track.times.length));
  const even = tracks.every(({ times }) =>
    times.every((time, key) => times.length === 1 || Math.abs(time - (key * duration) / (keys - 1)) < 1e-4),
  );
  const frames = even ? keys : Math.ceil(duration * MAX_RATE) + 1;
  const valueAt = (
    track: KeyframeTrack | undefined,
    rest: number[],
  ): ((frame: number) => ArrayLike<number>) => {
    const curve = (track as { createInterpolant(): Interpolant } | undefined)?.createInterpolant();
    return (frame) => curve?.evaluate((frame * duration) / Math.max(1, frames - 1)) ?? rest;
  };

  const rotations = new Float32Array(4 * BONES.length * frames);
  const rotation = new Quaternion();
  const last = new Quaternion();
  BONES.forEach((name, bone) => {
    const value = valueAt(humanoidTracks.rotation.get(name), [0, 0, 0, 1]);
    last.identity();
    for (let frame = 0; frame < frames; frame++) {
      const { x, y, z, w } = rotation.fromArray(value(frame) as number[]).normalize();
      if (rotation.dot(last) < 0) rotation.set(-x, -y, -z, -w);
      last.copy(rotation).toArray(rotations, 4 * (frame * BONES.length + bone));
    }
  });
  const hips = new Float32Array(3 * frames);
  const position = valueAt(humanoidTracks.translation.get('hips'), restHipsPosition.toArray());
  for (let frame = 0; frame < frames; frame++) hips.set(position(frame), 3 * frame);
  return {
    duration: frames > 1 ? duration : 0,
    frames,
    rotations,
    hips,
    restHips: restHipsPosition,
    legLength,
  };
}
