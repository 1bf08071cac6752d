import { Quaternion, Vector3 } from 'three';
import { turnBetween } from '../../math/quaternions.js';
import { advanceSpring, createSpring, smoothstep } from '../../math/smoothing.js';
import { boneIndex, SIDES } from '../../rig/bones.js';
import type { Proportions } from '../../rig/rig.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';
import type { HandTarget } from '../requests.js';

/** Seconds in which a hand takes up its target, and lets go. */
const HALF_LIFE = 0.12;
/** Beyond the first share of its length an arm eases toward the second, so that the elbow never snaps straight. */
const REACH = { free: 0.98, most: 0.999 };
/** The cosine of the elbow's deepest bend. */
const DEEPEST_BEND = -0.9;

const ARMS = SIDES.map((side) => ['UpperArm', 'LowerArm', 'Hand'].map((part) => boneIndex(side + part)));
const UP = new Vector3(0, 1, 0);
const [shoulder, upper, lower, tip, goal, hinge, across] = [0, 0, 0, 0, 0, 0, 0].map(() => new Vector3());
const [turn, wanted, hand] = [0, 0, 0].map(() => new Quaternion());

/** Two-bone IK that puts each palm on a point in the world, or on something that another bone carries. */
export class HandIk implements PoseStage {
  readonly name = 'hand IK';
  /** For the left and the right hand, how far it has taken up its target. */
  readonly state = SIDES.map(() => ({ hold: createSpring(HALF_LIFE), weight: createSpring(HALF_LIFE) }));

  constructor(
    private readonly proportions: Proportions,
    /** Left, then right. */
    private readonly targets: readonly HandTarget[],
  ) {}

  evaluate(context: PoseContext, frame: MotionFrame): void {
    // A hand that holds the other's prop goes last, when that has been placed.
    const first = this.targets[0].bone >= 0 ? 1 : 0;
    this.reach(first, context, frame);
    this.reach(1 - first, context, frame);
  }

  private reach(side: number, context: PoseContext, frame: MotionFrame): void {
    const { pose } = context;
    const target = this.targets[side];
    const { hold, weight } = this.state[side];
    hold.goal = target.held ? 1 : 0;
    weight.goal = target.weight;
    if (hold.value === 0) weight.value = weight.goal;
    advanceSpring(hold, frame);
    advanceSpring(weight, frame);
    const share = smoothstep(hold.value) * weight.value;
    if (share === 0) return;
    const wrist = ARMS[side][2];
    const palm = this.proportions.palms[side];
    this.place(target, context, frame);
    pose.orient(wrist, hand);
    context.locate(wrist, tip).add(across.copy(palm.position).applyQuaternion(hand));
    goal.lerp(tip, 1 - share);
    if (target.turns) {
      hand.slerp(wanted.multiply(turn.copy(palm.rotation).invert()), share);
      goal.sub(across.copy(palm.position).applyQuaternion(hand));
      context.locate(wrist, tip);
    }
    solveArm(context, ARMS[side]);
    if (target.turns) pose.turn(wrist, hand.multiply(pose.orient(wrist, turn).invert()));
  }

  /** Sets `goal` and `wanted`, in the character's space. */
  private place(
    { bone, position, rotation }: HandTarget,
    context: PoseContext,
    { signals }: MotionFrame,
  ): void {
    if (bone >= 0) {
      goal.copy(position).applyQuaternion(context.pose.orient(bone, turn)).add(context.locate(bone, tip));
    } else {
      goal.subVectors(position, signals.position).applyQuaternion(turn.setFromAxisAngle(UP, -signals.facing));
    }
    wanted.fromArray(rotation).premultiply(turn);
  }
}

/** Takes `tip` to `goal`. The elbow turns only about its hinge and only the way elbows do, so it can't flip. */
function solveArm(context: PoseContext, [root, elbow]: readonly number[]): void {
  const { pose } = context;
  context.locate(root, shoulder);
  context.locate(elbow, upper);
  lower.subVectors(tip, upper);
  upper.sub(shoulder);
  goal.sub(shoulder);
  // In the T-pose an elbow folds the hand forward. One that a clip has bent shows its own hinge.
  hinge.set(0, root === ARMS[0][0] ? -1 : 1, 0).applyQuaternion(pose.orient(root, turn));
  across.crossVectors(upper, lower).divideScalar(upper.length() * lower.length());
  hinge.addScaledVector(across, 20 * Math.max(0, across.lengthSq() - 0.1)).normalize();

  const along = upper.dot(hinge) * lower.dot(hinge);
  const span = Math.sqrt(
    (upper.lengthSq() - upper.dot(hinge) ** 2) * (lower.lengthSq() - lower.dot(hinge) ** 2),
  );
  const bent = Math.atan2(across.crossVectors(upper, lower).dot(hinge), upper.dot(lower) - along);
  const length = upper.length() + lower.length();
  const easy = Math.max(REACH.free * length, across.addVectors(upper, lower).length());
  const room = Math.max(1e-9, REACH.most * length - easy);
  const distance =
    goal.length() > easy ? easy + room * (1 - Math.exp((easy - goal.length()) / room)) : goal.length();
  const cosine = ((distance * distance - upper.lengthSq() - lower.lengthSq()) / 2 - along) / span;
  pose.turn(
    elbow,
    turn.setFromAxisAngle(hinge, Math.acos(Math.min(1, Math.max(DEEPEST_BEND, cosine))) - bent),
  );
  pose.turn(root, turnBetween(upper.add(lower.applyQuaternion(turn)), goal, turn));
}
