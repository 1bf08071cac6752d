import { Euler, Quaternion, Vector3 } from 'three';
import { softExcess } from '../../math/smoothing.js';
import type { Proportions } from '../../rig/rig.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';
import { ARM_LIMBS, LEG_LIMBS, type Limb, solveLimb } from '../stages/limb-ik.js';
import type { Hold } from './holds.js';

/** The share of its length that an arm spans before the body comes with it, and over which that sets in. */
const ARM = { span: 0.95, onset: 0.04 };
/** How often the body is drawn to each hand in turn. */
const PASSES = 2;
const UP = new Vector3(0, 1, 0);

const [tip, goal, pull] = [0, 0, 0].map(() => new Vector3());
const [turn, own] = [0, 0].map(() => new Quaternion());
const attitude = new Euler(0, 0, 0, 'YXZ');
/** For the left and the right hand, what takes its fingers from the T-pose to +Z. */
const FINGERS_AHEAD = [-1, 1].map((side) => new Quaternion().setFromAxisAngle(UP, (side * Math.PI) / 2));

/** Locks the hands and the feet to a traversal's holds. A hand that bears weight stays, so short arms bring the body to it. */
export class Holding implements PoseStage {
  readonly name = 'holding';
  /** Metres from shoulder to wrist. */
  private readonly arm: number;

  constructor({ offsets }: Proportions) {
    this.arm = offsets[ARM_LIMBS[0].middle].length() + offsets[ARM_LIMBS[0].end].length();
  }

  evaluate(context: PoseContext, frame: MotionFrame): void {
    const { hands, feet, share } = context.traversal;
    if (share === 0) return;
    for (let i = 0; i < 2 * PASSES; i++) this.drawBody(hands[i % 2], ARM_LIMBS[i % 2], context, frame);
    for (let side = 0; side < 2; side++) {
      lock(hands[side], ARM_LIMBS[side], FINGERS_AHEAD[side], context, frame);
      lock(feet[side], LEG_LIMBS[side], null, context, frame);
    }
  }

  private drawBody(hold: Hold, limb: Limb, context: PoseContext, frame: MotionFrame): void {
    if (hold.weight === 0) return;
    aim(hold, limb, context, frame);
    pull.subVectors(goal, context.locate(limb.root, pull));
    const lack = softExcess(pull.length() - ARM.span * this.arm, ARM.onset * this.arm);
    context.hips.addScaledVector(pull.normalize(), lack * hold.weight);
  }
}

/** Sets `tip` and `goal`, in the character's space. */
function aim({ position, weight }: Hold, limb: Limb, context: PoseContext, { signals }: MotionFrame): void {
  goal
    .subVectors(position, signals.position)
    .applyAxisAngle(UP, -signals.facing)
    .lerp(context.locate(limb.end, tip), 1 - weight);
}

function lock(
  hold: Hold,
  limb: Limb,
  ahead: Quaternion | null,
  context: PoseContext,
  frame: MotionFrame,
): void {
  if (hold.weight === 0) return;
  const { pose } = context;
  aim(hold, limb, context, frame);
  solveLimb(context, limb, tip, goal);
  turn.setFromEuler(attitude.set(-hold.pitch, hold.yaw - frame.signals.facing, 0));
  if (ahead) turn.multiply(ahead);
  turn.multiply(pose.orient(limb.end, own).invert());
  pose.turn(limb.end, own.identity().slerp(turn, hold.weight));
}
