import { Quaternion, Vector3 } from 'three';
import { DEGREE } from '../../math/angles.js';
import { boneIndex, HIPS } from '../../rig/bones.js';
import type { PoseContext } from '../pose-context.js';
import type { TwoBoneIk } from './two-bone-ik.js';

/** The angles from the trunk at which a thigh begins to be held back, and stops. */
const FLEXION = { free: 60 * DEGREE, least: 40 * DEGREE };
/** The same from straight behind the pelvis. */
const EXTENSION = { free: 42 * DEGREE, least: 28 * DEGREE };
/** The sine of a thigh's rise below which it is too near hanging for either. */
const HANGING = -0.85;
const HEAD = boneIndex('head');

const thigh = new Vector3();
const barred = new Vector3();
const turn = new Quaternion();

interface Share {
  readonly weight: number;
}

/** Eases a solved leg back into the range of a hip, whatever its foot has to reach or get over. */
export function limitHip(leg: TwoBoneIk, context: PoseContext, share: Share): void {
  if (thigh.subVectors(leg.knee, leg.hip).normalize().y < HANGING) return;
  barred.set(0, 0, -1).applyQuaternion(context.pose.read(HIPS, turn));
  if (thigh.dot(barred) > Math.cos(EXTENSION.free)) {
    keepFromBarred(leg, context, EXTENSION, share);
    return;
  }
  context.locate(HEAD, barred).sub(context.hips).normalize();
  if (thigh.dot(barred) > Math.cos(FLEXION.free)) keepFromBarred(leg, context, FLEXION, share);
}

function keepFromBarred(
  leg: TwoBoneIk,
  { pose }: PoseContext,
  range: typeof FLEXION,
  { weight }: Share,
): void {
  const past = range.free - thigh.angleTo(barred);
  const give = range.free - range.least;
  turn.setFromAxisAngle(barred.cross(thigh).normalize(), weight * (past - give * Math.tanh(past / give)));
  leg.swing(pose, turn);
}
