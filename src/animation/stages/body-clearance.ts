import { Vector3 } from 'three';
import { boneIndex, SIDES } from '../../rig/bones.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';
import { addClearance, createGivingWay, createRoomNeeded, giveWay, offsetOf } from './joint-room.js';

/** Each joint that is watched, and the metres that it keeps from a surface. */
const JOINTS = Object.entries({
  // An arm folds before the body gives way for it.
  leftHand: -0.1,
  rightHand: -0.1,
  head: 0.1,
  hips: 0.08,
  ...Object.fromEntries(
    SIDES.flatMap((side) => [
      [`${side}LowerLeg`, 0.03],
      [`${side}LowerArm`, 0],
    ]),
  ),
}).map(([name, gap]) => ({ bone: boneIndex(name), gap }));
/** Seconds along the path at which a joint is tried. */
const TIMES = [0, 0.08, 0.16];
/** The share of its own velocity that it is taken to keep. */
const SWING_SHARE = 0.6;
const RESPONSE = { in: 0.04, out: 0.09, acceleration: 400 };
/** The most metres that it gives way by. */
const FURTHEST = 0.7;
const UP = new Vector3(0, 1, 0);

const joint = createRoomNeeded(TIMES, 0);
const offset = new Vector3();
const push = new Vector3();

/**
 * A clip on the whole body can reach far beyond the capsule, as a roll or a lunge does, and so do a crouch's knees.
 * This holds the body back from what it would enter. It is two stages: this one moves it before the feet are planned,
 * and `measure` reads the result.
 */
export class BodyClearance implements PoseStage {
  readonly name = 'body clearance';
  readonly state = {
    offset: createGivingWay(),
    /** Where each joint would have been in the last step, from the position. */
    joints: JOINTS.map(() => new Vector3()),
    /** Whether they were measured then. */
    measured: false,
  };
  readonly measure: PoseStage = {
    name: 'body clearance, measuring',
    evaluate: (context, frame) => this.findRoom(context, frame),
  };

  evaluate({ pose }: PoseContext, { signals }: MotionFrame): void {
    if (offsetOf(this.state.offset, offset).lengthSq() > 0)
      pose.hips.add(offset.applyAxisAngle(UP, -signals.facing));
  }

  private findRoom(context: PoseContext, frame: MotionFrame): void {
    const { state } = this;
    const { facing, mode } = frame.signals;
    // A traversal is fitted to its obstacle already.
    const reaches = context.posedShare + context.crouch > 0 && context.traversal.share === 0;
    const minds = reaches && frame.settings.wallClearance && mode !== 'swim';
    if (offsetOf(state.offset, offset).lengthSq() === 0 && !minds && !state.measured) return;
    push.set(0, 0, 0);
    // On its feet, the body is the legs' to keep off the ground.
    joint.ground = context.contacts.lying;
    for (let i = 0; minds && i < JOINTS.length; i++) {
      const { place, velocity } = joint;
      joint.gap = JOINTS[i].gap;
      context.locate(JOINTS[i].bone, place).applyAxisAngle(UP, facing).sub(offset);
      velocity
        .subVectors(place, state.measured ? state.joints[i] : place)
        .multiplyScalar(SWING_SHARE / frame.dt);
      // The clip catches a falling joint at its own floor. It is anything higher that it doesn't know of.
      velocity.y = Math.min(0, Math.max(velocity.y, (joint.gap - place.y) / TIMES[TIMES.length - 1]));
      state.joints[i].copy(place);
      addClearance(joint, frame, push);
    }
    state.measured = minds;
    giveWay(state.offset, push.clampLength(0, FURTHEST), RESPONSE, frame);
  }
}
