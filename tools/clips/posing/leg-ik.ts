import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { restPosition } from './bones.js';
import { type FootTarget, footRotation } from './foot.js';
import { edit, type Hips, type Leg, type Pose, type Side } from './pose.js';
import { anglesOf, onSide, orient, rotation } from './rotation.js';

/** Metres from hip to ankle with the knee straight. The knee is half-way. */
export const LEG_LENGTH = restPosition('leftUpperLeg').distanceTo(restPosition('leftFoot'));

export function hipJoint(hips: Hips, side: Side): Vector3 {
  const offset = restPosition(`${side}UpperLeg`).sub(restPosition('hips'));
  return offset.applyQuaternion(orient(hips)).add(hips);
}

/** Metres from hip to ankle at a knee angle. */
export function reachAt(knee: number): number {
  return LEG_LENGTH * Math.cos(MathUtils.degToRad(knee) / 2);
}

/** The inverse of `reachAt`; 0 for anything out of reach. */
export function kneeFor(reach: number): number {
  return MathUtils.radToDeg(2 * Math.acos(Math.min(reach / LEG_LENGTH, 1)));
}

/** The leg that puts a foot on its target, with the knee aimed mostly along the foot. */
export function plantLeg(hips: Hips, side: Side, foot: FootTarget): Leg {
  const up = hipJoint(hips, side).sub(foot.ankle);
  if (up.length() > LEG_LENGTH) throw new Error(`The ${side} foot's target is out of the leg's reach`);
  const knee = kneeFor(up.length());
  up.normalize();
  // Aiming the knee's hinge stays stable when the heel folds up behind, where a pole in front would flip.
  const aim = rotation(0, MathUtils.lerp(foot.turn, hips.turn, 0.25), 0);
  const hinge = new Vector3(1, 0, 0).applyQuaternion(aim).projectOnPlane(up).normalize();
  const basis = new Matrix4().makeBasis(hinge, up, hinge.clone().cross(up));
  const thigh = new Quaternion().setFromRotationMatrix(basis).multiply(rotation(-knee / 2, 0, 0));
  const shank = thigh.clone().multiply(rotation(knee, 0, 0));
  const [back, turnout, out] = anglesOf(onSide(side, orient(hips).invert().multiply(thigh)));
  const [point, splay, evert] = anglesOf(onSide(side, shank.invert().multiply(footRotation(foot))));
  return { flex: -back, out, turnout, knee, point, splay, evert, toes: foot.toes };
}

/** The pose with both feet on their targets. */
export function plant(pose: Pose, footOf: (side: Side) => FootTarget): Pose {
  return edit(pose, {
    leftLeg: plantLeg(pose.hips, 'left', footOf('left')),
    rightLeg: plantLeg(pose.hips, 'right', footOf('right')),
  });
}
