import { Quaternion, Vector3 } from 'three';
import { turnBetween } from '../../math/quaternions.js';
import { boneIndex, LEGS, SIDES } from '../../rig/bones.js';
import type { PoseContext } from '../pose-context.js';

/** The bones of an arm or a leg, by index. */
export interface Limb {
  readonly root: number;
  readonly middle: number;
  readonly end: number;
  /** What the middle joint folds about, in the T-pose. */
  readonly hinge: Vector3;
}

/** Left, then right. */
export const ARM_LIMBS: readonly Limb[] = SIDES.map((side, i) => ({
  root: boneIndex(`${side}UpperArm`),
  middle: boneIndex(`${side}LowerArm`),
  end: boneIndex(`${side}Hand`),
  hinge: new Vector3(0, i === 0 ? -1 : 1, 0),
}));

/** Left, then right. */
export const LEG_LIMBS: readonly Limb[] = LEGS.map(({ upper, lower, foot }) => ({
  root: upper,
  middle: lower,
  end: foot,
  hinge: new Vector3(1, 0, 0),
}));

/** Beyond the first share of its length a limb eases toward the second, so that it never snaps straight. */
const REACH = { free: 0.98, most: 0.999 };
/** The cosine of its deepest bend. */
const DEEPEST_BEND = -0.9;
/** The square of the sine of the bend from which a limb shows its own hinge, and how fast that then takes over. */
const BENT = { from: 0.1, rate: 20 };

const [root, upper, lower, wanted, hinge, across] = [0, 0, 0, 0, 0, 0].map(() => new Vector3());
const turn = new Quaternion();

/**
 * Two-bone IK that takes `tip`, a point that the limb's end carries, to `goal`. Both are in the character's space.
 * The middle joint turns only about its hinge and only the way that it folds, so it can't flip.
 */
export function solveLimb(context: PoseContext, limb: Limb, tip: Vector3, goal: Vector3): void {
  const { pose } = context;
  context.locate(limb.root, root);
  context.locate(limb.middle, upper);
  lower.subVectors(tip, upper);
  upper.sub(root);
  wanted.subVectors(goal, root);
  // Rigs differ in how an arm is rolled at rest, so a clip's elbow may fold about another axis than ours.
  hinge.copy(limb.hinge).applyQuaternion(pose.orient(limb.root, turn));
  across.crossVectors(upper, lower).divideScalar(upper.length() * lower.length());
  hinge.addScaledVector(across, BENT.rate * Math.max(0, across.lengthSq() - BENT.from)).normalize();

  const along = upper.dot(hinge) * lower.dot(hinge);
  const span = Math.sqrt(
    (upper.lengthSq() - upper.dot(hinge) ** 2) * (lower.lengthSq() - lower.dot(hinge) ** 2),
  );
  const bent = Math.atan2(across.crossVectors(upper, lower).dot(hinge), upper.dot(lower) - along);
  const length = upper.length() + lower.length();
  const easy = Math.max(REACH.free * length, across.addVectors(upper, lower).length());
  const room = Math.max(1e-9, REACH.most * length - easy);
  const far = wanted.length();
  const distance = far > easy ? easy + room * (1 - Math.exp((easy - far) / room)) : far;
  const cosine = ((distance * distance - upper.lengthSq() - lower.lengthSq()) / 2 - along) / span;
  pose.turn(
    limb.middle,
    turn.setFromAxisAngle(hinge, Math.acos(Math.min(1, Math.max(DEEPEST_BEND, cosine))) - bent),
  );
  pose.turn(limb.root, turnBetween(upper.add(lower.applyQuaternion(turn)), wanted, turn));
}
