import { Vector3 } from 'three';
import { wrapAngle } from '../../math/angles.js';
import { smoothstep } from '../../math/smoothing.js';
import { type MoveBody, TICK } from '../body.js';
import { pathLengthBetween, type RootTrack, RootTransform, rootMotionBetween } from './root-track.js';

/** Metres that a window counts as travelling by time alone, so that a clip made in place can be warped too. */
const IDLE_TRAVEL = 0.1;
/** The share of the window within which the turn is made, so that it faces its target before it arrives. */
const TURN_SHARE = 0.7;

/** The plain state of a warp. */
export function createWarp() {
  return {
    /** Seconds of the clip at which the window opens. */
    from: 0,
    /** The same for its close; 0 if nothing is warped. */
    to: 0,
    /** Where the target is now. Its height is left to the ground. */
    position: new Vector3(),
    /** The m/s at which it is taken to go on. */
    velocity: new Vector3(),
    /** Radians to arrive with. */
    yaw: 0,
  };
}

export type MotionWarp = ReturnType<typeof createWarp>;

/** One step of a clip, in its own seconds. */
interface ClipStep {
  readonly from: number;
  readonly to: number;
  /** Seconds of the clip in a second. */
  readonly speed: number;
}

const rest = new RootTransform();

/**
 * Adds to a step's motion, which is in the world's axes, its share of what the rest of the window would miss the
 * target by. That share goes by the root's own travel, so a lunge is stretched and a planted wind-up is not.
 */
export function warpStep(
  warp: MotionWarp,
  track: RootTrack,
  step: ClipStep,
  body: MoveBody,
  motion: RootTransform,
): void {
  if (step.from >= warp.to) return;
  const { position, velocity } = warp;
  const seconds = (warp.to - step.from) / step.speed;
  const x = position.x + velocity.x * seconds - body.position.x;
  const z = position.z + velocity.z * seconds - body.position.z;
  position.addScaledVector(velocity, TICK);
  if (step.to <= warp.from) return;

  const from = Math.max(step.from, warp.from);
  const to = Math.min(step.to, warp.to);
  const before = (from - warp.from) / (warp.to - warp.from);
  const after = (to - warp.from) / (warp.to - warp.from);
  rootMotionBetween(track, step.from, warp.to, rest).rotate(body.yaw);
  const share =
    (pathLengthBetween(track, from, to) + IDLE_TRAVEL * (smoothstep(after) - smoothstep(before))) /
    (pathLengthBetween(track, from, warp.to) + IDLE_TRAVEL * (1 - smoothstep(before)));
  motion.x += (x - rest.x) * (to < warp.to ? share : 1);
  motion.z += (z - rest.z) * (to < warp.to ? share : 1);
  const unturned = 1 - smoothstep(before / TURN_SHARE);
  const turnShare = unturned > 1e-9 ? 1 - (1 - smoothstep(after / TURN_SHARE)) / unturned : 1;
  motion.yaw += wrapAngle(warp.yaw - body.yaw - rest.yaw) * turnShare;
}
