import { Quaternion } from 'three';
import { wrapAngle } from '../../math/angles.js';
import { advanceSpring, createSpring, settleSpring } from '../../math/smoothing.js';
import { HIPS } from '../../rig/bones.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';
import { twistPelvis } from './orientation-warping.js';
import { TurnInPlace } from './turn-in-place.js';

/** Seconds in which the body follows the facing. */
const HALF_LIFE = 0.04;

const turned = { value: 0 };
const turn = new Quaternion();
const hips = new Quaternion();

/** The facing can be at its top rate within a tick, which would fling the hands. The body takes a moment to follow. */
export class RootYawOffset implements PoseStage {
  readonly name = 'root yaw offset';
  private readonly inPlace = new TurnInPlace();
  readonly state = {
    inPlace: this.inPlace.state,
    /** Radians that the body is to the left of the facing. Its velocity is the body's own, in the world. */
    offset: createSpring(HALF_LIFE),
    /** The facing in the last step. */
    facing: 0,
  };

  update(context: PoseContext, frame: MotionFrame): void {
    const { state, inPlace } = this;
    const { facing } = frame.signals;
    const fresh = context.state.lastDt === 0;
    turned.value = fresh ? 0 : wrapAngle(facing - state.facing - frame.platformDelta.yaw);
    inPlace.update(context, frame, turned);
    state.offset.value -= turned.value * (1 - state.inPlace.share.value);
    state.facing = facing;
    advanceSpring(state.offset, frame);
    if (!frame.settings.inertialization) settleSpring(state.offset);
  }

  evaluate({ pose }: PoseContext): void {
    const { offset, inPlace } = this.state;
    const { twist } = this.inPlace;
    const value = offset.value + inPlace.lag.value - twist.value;
    twistPelvis(pose, twist);
    if (value === 0) return;
    turn.y = Math.sin(value / 2);
    turn.w = Math.cos(value / 2);
    pose.write(HIPS, pose.read(HIPS, hips).premultiply(turn));
  }
}
