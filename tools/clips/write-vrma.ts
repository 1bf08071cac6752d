import { type Accessor, Document, type Node } from '@gltf-transform/core';
import type { Quaternion } from 'three';
import { addSkeleton } from '../skeleton.js';
import { writeGlb } from '../write-glb.js';
import type { Clip } from './clip.js';
import { boneRotations } from './posing/bones.js';

/** Keys that differ by less than this are the same. */
const STILL = 1e-6;

function keyPhases({ duration, rate = 30 }: Clip): number[] {
  // An even count puts a key on each touchdown of a gait.
  const spans = 2 * Math.ceil((duration * rate) / 2);
  return Array.from({ length: spans + 1 }, (_: unknown, i: number): number => i / Math.max(spans, 1));
}

/** Keeps each key on the near side of the one before, for players that interpolate component by component. */
function unflipped(rotations: Quaternion[]): number[][] {
  let side = 1;
  return rotations.map((q, i) => {
    if (i > 0 && q.dot(rotations[i - 1]) < 0) side = -side;
    return q.toArray().map((value) => value * side);
  });
}

/** Samples a clip into the bytes of a VRMA file. */
export function writeVrma(clip: Clip): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const nodes = addSkeleton(document);
  const animation = document.createAnimation(clip.name);
  const accessor = (type: 'SCALAR' | 'VEC3' | 'VEC4', values: number[]): Accessor =>
    document.createAccessor().setType(type).setArray(new Float32Array(values)).setBuffer(buffer);

  const phases = keyPhases(clip);
  const poses = phases.map((phase) => clip.motion(clip.loop ? phase % 1 : phase));
  const seconds = phases.map((phase) => phase * clip.duration);
  const firstTime = accessor('SCALAR', [0]);
  const allTimes = phases.length > 1 ? accessor('SCALAR', seconds) : firstTime;

  const addTrack = (node: Node, path: 'rotation' | 'translation', keys: number[][]): void => {
    const still = keys.every((key) => key.every((value, i) => Math.abs(value - keys[0][i]) < STILL));
    const sampler = document
      .createAnimationSampler()
      .setInterpolation('LINEAR')
      .setInput(still ? firstTime : allTimes)
      .setOutput(accessor(path === 'rotation' ? 'VEC4' : 'VEC3', still ? keys[0] : keys.flat()));
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
    animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
  };

  const places = poses.map(({ hips }) => [hips.x, hips.y, hips.z]);
  addTrack(nodes.get('hips') as Node, 'translation', places);
  const frames = poses.map(boneRotations);
  for (const [name, node] of nodes) addTrack(node, 'rotation', unflipped(frames.map((frame) => frame[name])));

  return writeGlb(document, 'VRMC_vrm_animation', (indexOf) => ({
    specVersion: '1.0',
    humanoid: {
      humanBones: Object.fromEntries([...nodes].map(([name, node]) => [name, { node: indexOf(node) }])),
    },
  }));
}
