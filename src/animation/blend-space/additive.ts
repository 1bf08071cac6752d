import { Quaternion } from 'three';
import { HIPS } from '../../rig/bones.js';
import { Pose } from '../../rig/pose.js';
import type { BlendSpacePlayer } from './player.js';

const difference = new Pose();
const own = new Quaternion();
const turn = new Quaternion();

/** Lays the differences of an additive space over a pose. */
export function applyAdditive(pose: Pose, player: BlendSpacePlayer): void {
  if (!player.active) return;
  player.weigh();
  const { rotations } = difference;
  difference.clear();
  const { bones } = player;
  for (let n = 0; n < bones.length; n++) rotations[4 * bones[n] + 3] = 1 - player.state.weight;
  player.addTo(difference);
  for (let n = 0; n < bones.length; n++) {
    const bone = bones[n];
    difference.normalizeBone(bone);
    if (rotations[4 * bone + 3] > 1 - 1e-12 && bone !== HIPS) continue;
    pose.read(bone, own);
    difference.read(bone, turn);
    if (bone === HIPS) {
      own.premultiply(turn);
      pose.hips.applyQuaternion(turn).add(difference.hips);
    } else {
      own.multiply(turn);
    }
    pose.write(bone, own);
  }
}
