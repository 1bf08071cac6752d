import { Line3, Vector3 } from 'three';
import type { MotionFrame } from '../motion-frame.js';
import type { Foot } from './foot.js';
import { SwingLimit } from './swing-limit.js';
import type { TwoBoneIk } from './two-bone-ik.js';

/** Leg lengths that are kept between the bones of the two legs. */
const APART = 0.11;
/** Seconds in which they may use up the room that they have beyond that. */
const APPROACH_TIME = 0.04;
/** The least share of a foot's motion that the nearest part of its leg is taken to make. */
const LEAST_LEVER = 0.6;

const limit = new SwingLimit(APPROACH_TIME);
const bones = [new Line3(), new Line3()];
const points = [new Vector3(), new Vector3()];

/** A knee or a shin can meet the other leg while the ankles are well apart. This turns a swinging foot away from that. */
export class LegCollision {
  readonly state = {
    /** Metres between the legs where they were nearest in the last step; 0 until they have been measured. */
    distance: 0,
    /** m/s at which that was closing. */
    closing: 0,
    /** The share of a foot's motion that is made there. */
    lever: 1,
    /** From the right leg to the left one there, in the world. */
    apart: new Vector3(),
  };

  constructor(
    /** Left, then right. */
    private readonly feet: readonly Foot[],
  ) {}

  /** Notes how the legs have come out. */
  measure(left: TwoBoneIk, right: TwoBoneIk, { dt }: MotionFrame): void {
    const { state } = this;
    let nearestSq = Infinity;
    for (let pair = 0; pair < 4; pair++) {
      bones[0].set(left.knee, pair & 1 ? left.hip : left.ankleGoal);
      bones[1].set(right.knee, pair & 2 ? right.hip : right.ankleGoal);
      const distanceSq = bones[0].distanceSqToLine3(bones[1], points[0], points[1]);
      if (distanceSq >= nearestSq) continue;
      nearestSq = distanceSq;
      state.apart.subVectors(points[0], points[1]);
      state.lever = Math.max(
        LEAST_LEVER,
        points[0].distanceTo(left.hip) / (left.ankleGoal.distanceTo(left.hip) + 1e-9),
      );
    }
    const distance = Math.sqrt(nearestSq);
    state.closing = state.distance > 0 ? (state.distance - distance) / dt : 0;
    state.distance = distance;
    this.feet[0].travel.toWorld(state.apart.setY(0).normalize());
  }

  advance(frame: MotionFrame): void {
    const { feet } = this;
    const { apart, closing, distance, lever } = this.state;
    const lifted = Number(!feet[0].state.planted) + Number(!feet[1].state.planted);
    limit.room = distance - APART * feet[0].sole.shape.length;
    limit.closing = closing;
    limit.share = 1 / (lever * lifted);
    for (let side = 0; side < 2 && distance > 0; side++) {
      const foot = feet[side];
      limit.x = foot.outward * apart.x;
      limit.z = foot.outward * apart.z;
      if (!foot.state.planted) limit.apply(foot.state, frame);
    }
  }
}
