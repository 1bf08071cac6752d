import { Vector3 } from 'three';
import type { MotionFrame } from '../motion-frame.js';
import type { Foot } from './foot.js';
import { SwingLimit } from './swing-limit.js';
import { ANKLES_APART } from './tuning.js';
import type { TwoBoneIk } from './two-bone-ik.js';

/** Seconds in which a foot may use up the room that it has. */
const APPROACH_TIME = 0.05;
/** Seconds before touchdown over which a foot stops giving way. */
const COMMIT_TIME = 0.05;
/** Metres below its hip that an ankle is taken to be at the least. */
const LEAST_DEPTH = 0.1;

const limit = new SwingLimit(APPROACH_TIME);
const span = new Vector3();

/**
 * Keeps each foot to its own side of the other, across the pelvis, so that no turn winds the legs through each
 * other. A swinging foot is turned aside as it nears that line, and a planted one is told that it is over it.
 */
export class LegSpacing {
  readonly state = {
    /** Metres that the left ankle was to the left of the right one in the last step. */
    gap: 1,
    /** m/s at which that was closing. */
    closing: 0,
    /** Whether it has been measured. */
    known: false,
    /** From the right hip to the left, in the world. */
    across: new Vector3(),
  };

  constructor(
    /** Left, then right. */
    private readonly feet: readonly Foot[],
  ) {}

  /** Notes how the legs have come out. */
  measure(left: TwoBoneIk, right: TwoBoneIk, { dt }: MotionFrame): void {
    const { state } = this;
    const { across } = state;
    const width = across.subVectors(left.hip, right.hip).length();
    across.divideScalar(width);
    // Legs that slant are compared at the depth of the higher ankle.
    const leftDepth = Math.max(LEAST_DEPTH, left.hip.y - left.ankleGoal.y);
    const rightDepth = Math.max(LEAST_DEPTH, right.hip.y - right.ankleGoal.y);
    const leftSlant = span.subVectors(left.ankleGoal, left.hip).dot(across) / leftDepth;
    const rightSlant = span.subVectors(right.ankleGoal, right.hip).dot(across) / rightDepth;
    const gap = width + Math.min(leftDepth, rightDepth) * (leftSlant - rightSlant);
    state.closing = state.known ? (state.gap - gap) / dt : 0;
    state.known = true;
    state.gap = gap;
    this.feet[0].travel.toWorld(across);
  }

  advance(frame: MotionFrame): void {
    const { feet } = this;
    const { across, closing, gap } = this.state;
    const total = Math.max(1, freedomOf(feet[0]) + freedomOf(feet[1]));
    limit.room = gap - ANKLES_APART * feet[0].sole.shape.length;
    limit.closing = closing;
    for (let side = 0; side < 2; side++) {
      const foot = feet[side];
      foot.state.crossed = -limit.room;
      limit.x = foot.outward * across.x;
      limit.z = foot.outward * across.z;
      limit.share = freedomOf(foot) / total;
      limit.apply(foot.state, frame);
    }
  }
}

function freedomOf({ state }: Foot): number {
  return state.planted ? 0 : Math.min(1, Math.max(0, state.timeToContact / COMMIT_TIME));
}
