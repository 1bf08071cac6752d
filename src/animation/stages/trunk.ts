import { Quaternion, Vector3 } from 'three';
import { TRUNK } from '../../rig/bones.js';
import type { Pose } from '../../rig/pose.js';
import type { Proportions } from '../../rig/rig.js';

const turn = new Quaternion();
const own = new Quaternion();
const span = new Vector3();

/** Where a pose has its head. Its rotations need not be of unit length. */
export function locateHead(pose: Pose, { trunk }: Proportions, target: Vector3): Vector3 {
  target.copy(pose.hips);
  turn.identity();
  for (let i = 0; i < TRUNK.length; i++) {
    turn.multiply(pose.read(TRUNK[i], own)).normalize();
    target.add(span.copy(trunk[i]).applyQuaternion(turn));
  }
  return target;
}
