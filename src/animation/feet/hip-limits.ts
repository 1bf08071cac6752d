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
/** The angle from the trunk within which a knee is opened outward, that over which it sets in, the radians for each, and the most. */
const SPLAY = { from: 66 * DEGREE, onset: 10 * DEGREE, gain: 2.6, most: 62 * DEGREE };
const HEAD = boneIndex('head');

const thigh = new Vector3();
const barred = new Vector3();
const turn = new Quaternion();
const foot = new Quaternion();

interface Share {
  readonly weight: number;
}

/**
 * In a squat the knees open, and the trunk goes between them. The leg turns about the line from its hip to its
 * ankle, so the foot stays as it is.
 */
export function splayKnee(leg: TwoBoneIk, context: PoseContext, share: Share): void {
  const { pose } = context;
  context.locate(HEAD, barred).sub(context.hips);
  const past = Math.max(0, SPLAY.from - thigh.subVectors(leg.knee, leg.hip).angleTo(barred));
  if (past === 0) return;
  const angle = SPLAY.most * Math.tanh(((SPLAY.gain * past) / SPLAY.most) * Math.min(1, past / SPLAY.onset));
  barred.subVectors(leg.hip, leg.ankle).normalize();
  pose.orient(leg.bones.foot, foot);
  leg.swing(pose, turn.setFromAxisAngle(barred, share.weight * Math.sign(leg.shape.hip.x) * angle));
  pose.write(leg.bones.foot, foot.premultiply(pose.orient(leg.bones.lower, turn).invert()));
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
