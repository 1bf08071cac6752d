import { Quaternion } from 'three';
import type { QuaternionFields } from '../math/quaternions.js';
import { BONES, HIPS, SPINE } from '../rig/bones.js';
import type { Pose } from '../rig/pose.js';

/** The bones that turn back, from the waist up, and the share that each takes. */
const BACK = [
  SPINE,
  BONES.indexOf('chest'),
  BONES.indexOf('upperChest'),
  BONES.indexOf('neck'),
  BONES.indexOf('head'),
];
const SHARES = [0.3, 0.25, 0.15, 0.15, 0.15];

const turn = new Quaternion() as Quaternion & QuaternionFields;
const parent = new Quaternion();
const own = new Quaternion();

/** Turns the pelvis and the legs about the vertical by so many radians, while the head keeps its facing. */
export function twistPelvis(pose: Pose, angle: { readonly value: number }): void {
  if (Math.abs(angle.value) < 1e-5) return;
  turn._y = Math.sin(angle.value / 2);
  turn._w = Math.cos(angle.value / 2);
  pose.write(HIPS, pose.read(HIPS, parent).premultiply(turn));
  pose.hips.applyQuaternion(turn);
  for (let i = 0; i < BACK.length; i++) {
    // About the vertical, not the bone: a pelvis that is tipped forward would throw the torso sideways.
    turn._y = -Math.sin((SHARES[i] * angle.value) / 2);
    turn._w = Math.cos((SHARES[i] * angle.value) / 2);
    pose.read(BACK[i], own).premultiply(parent).premultiply(turn);
    pose.write(BACK[i], parent.invert().multiply(own));
    parent.copy(own);
  }
}
