import { Quaternion, Vector3 } from 'three';
import { advanceSpring, createSpring, smoothstep } from '../../math/smoothing.js';
import { SIDES } from '../../rig/bones.js';
import type { Proportions } from '../../rig/rig.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';
import type { HandTarget } from '../requests.js';
import { ARM_LIMBS, solveLimb } from './limb-ik.js';

/** Seconds in which a hand takes up its target, and lets go. */
const HALF_LIFE = 0.12;

const UP = new Vector3(0, 1, 0);
const [tip, goal, across] = [0, 0, 0].map(() => new Vector3());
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
    const wrist = ARM_LIMBS[side].end;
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
    solveLimb(context, ARM_LIMBS[side], tip, goal);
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
