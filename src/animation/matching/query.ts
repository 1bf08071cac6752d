import { Vector3 } from 'three';
import { wrapAngle } from '../../math/angles.js';
import { LEGS } from '../../rig/bones.js';
import type { Proportions } from '../../rig/rig.js';
import { TwoBoneIk } from '../feet/two-bone-ik.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import { LEG } from './clip-range.js';
import type { Database } from './database.js';
import { compressSpeed, FAR_STOP, GROUP_NAMES, GROUPS, TIMES, WIDTH } from './features.js';
import type { MatchingSettings } from './settings.js';

const POSE = { from: GROUPS.feet.at, to: GROUPS.hipVelocity.at + GROUPS.hipVelocity.size };
/** Radians of facing still to turn, below which a body at rest has no path to trace. */
const SETTLED = 0.02;
/** The share of its length by which a steady path may change between searches. */
const STEADY = 0.04;

const before = new Vector3();
const earlier = new Float64Array(3 * TIMES.length);

/** Writes each feature's weight. Without a pose to go on from, only the path counts. */
export function weighFeatures({ weights }: MatchingSettings, posed: boolean, target: Float64Array): void {
  for (let i = 0; i < GROUP_NAMES.length; i++) {
    const { at, size } = GROUPS[GROUP_NAMES[i]];
    target.fill(weights[GROUP_NAMES[i]], at, at + size);
  }
  if (!posed) target.fill(0, POSE.from, GROUPS.hipVelocity.at);
}

/** What the character asks of the database: to go on from its pose, along its path. */
export class MatchQuery {
  readonly state = {
    /** Normalised, as the database's are. */
    features: new Float64Array(WIDTH),
    posed: false,
    /** For each time ahead: metres to the left and ahead, at the database's size, and radians turned. */
    path: new Float64Array(3 * TIMES.length),
    /** The body when the path was asked for. */
    position: new Vector3(),
    facing: 0,
    velocity: new Vector3(),
    /** Whether it is much the path that was asked for before. */
    steady: false,
  };
  private readonly points = TIMES.map((time) => ({ time, position: new Vector3(), facing: 0 }));
  private readonly legs: readonly TwoBoneIk[];
  private readonly scale: number;

  constructor(proportions: Proportions) {
    this.legs = LEGS.map((bones, side) => new TwoBoneIk(bones, proportions.legs[side]));
    this.scale = proportions.legs[0].length / LEG;
  }

  /** Predicts the path. That costs more than many frames of animation, so one that holds its course is spared it. */
  trace(motionFrame: MotionFrame): void {
    const { state, points, scale } = this;
    const { position, facing, velocity, stopping, mode } = motionFrame.signals;
    const { intent } = motionFrame;
    const holds = this.holdsCourse(motionFrame);
    state.position.copy(position);
    state.velocity.copy(velocity);
    state.facing = facing;
    state.steady = holds;
    if (holds) return;
    earlier.set(state.path);
    const turns = intent.aims && Math.abs(wrapAngle(intent.aim - facing)) > SETTLED;
    if (mode === 'ground' && stopping && !turns && velocity.lengthSq() < 1e-6) {
      state.path.fill(0);
      return;
    }
    motionFrame.predictPath(TIMES, motionFrame.settings.matching.future, points);

    let turned = 0;
    for (let i = 0; i < points.length; i++) {
      const x = (points[i].position.x - position.x) / scale;
      const z = (points[i].position.z - position.z) / scale;
      turned += wrapAngle(points[i].facing - facing - turned);
      state.path[3 * i] = x * Math.cos(facing) - z * Math.sin(facing);
      state.path[3 * i + 1] = z * Math.cos(facing) + x * Math.sin(facing);
      state.path[3 * i + 2] = turned;
    }
    let change = 0;
    for (let i = 0; i < earlier.length; i++) change += Math.abs(state.path[i] - earlier[i]);
    state.steady = change < STEADY * (Math.abs(state.path[6]) + Math.abs(state.path[7]));
  }

  /**
   * Makes the features, for the path last traced. The pose is that of a frame of the database; or for −1 the one
   * that is shown.
   */
  describe(
    { signals, settings }: MotionFrame,
    database: Database,
    frame: number,
    shown: PoseContext['state'],
  ): void {
    const { state, scale } = this;
    const step = shown.lastDt;
    const { features, path } = state;
    const { velocity, position, facing } = signals;
    const left = (velocity.x * Math.cos(facing) - velocity.z * Math.sin(facing)) / scale;
    const ahead = (velocity.z * Math.cos(facing) + velocity.x * Math.sin(facing)) / scale;
    // Speed beyond the data's is left to warping. Else only the few fastest frames would ever be chosen.
    const top = Math.max(database.coverage.fastest[0], 1);
    const within = Math.min(1, top / Math.hypot(path[6], path[7]));
    const withinNow = Math.min(1, top / Math.hypot(left, ahead));
    features.fill(0);
    for (let i = 0; i < TIMES.length; i++) {
      features[GROUPS.path.at + 2 * i] = path[3 * i] * within;
      features[GROUPS.path.at + 2 * i + 1] = path[3 * i + 1] * within;
      compressSpeed(features, GROUPS.path.at + 2 * i, 2, TIMES[i]);
      features[GROUPS.facing.at + 2 * i] = Math.sin(path[3 * i + 2]);
      features[GROUPS.facing.at + 2 * i + 1] = Math.cos(path[3 * i + 2]);
    }
    const hips = GROUPS.hipVelocity.at;
    features[hips] = left * withinNow;
    features[hips + 2] = ahead * withinNow;
    compressSpeed(features, hips, 3, 1);
    state.posed = frame >= 0 || step > 0;
    for (let side = 0; side < 2 && frame < 0 && state.posed; side++) {
      const leg = this.legs[side];
      const at = GROUPS.footVelocity.at + 3 * side;
      leg.locate(shown.previous);
      before.copy(leg.ankle);
      leg.locate(shown.pose);
      before.subVectors(leg.ankle, before).divideScalar(step * scale);
      before.toArray(features, at);
      features[at] += left;
      features[at + 2] += ahead;
      compressSpeed(features, at, 3, 1);
      leg.ankle.y -= leg.shape.ankleHeight;
      leg.ankle.divideScalar(scale).toArray(features, GROUPS.feet.at + 3 * side);
    }

    const stop = signals.stopping && settings.distanceMatching ? signals.stop : null;
    const toStop = stop ? Math.hypot(stop.point.x - position.x, stop.point.z - position.z) / scale : Infinity;
    features[GROUPS.stop.at] = left * left + ahead * ahead < 1e-8 ? 0 : Math.min(FAR_STOP.distance, toStop);
    features[GROUPS.landing.at] = Math.min(signals.landing?.time ?? 0, database.coverage.flight);
    for (let i = 0; i < WIDTH; i++) features[i] *= database.scales[i];
    if (frame < 0) return;
    // The travel is the controller's, so of the hips' velocity only the rise and fall is the clip's.
    const { rows, slotOf } = database.tree;
    for (let i = POSE.from; i < POSE.to; i++)
      if (i !== hips && i !== hips + 2) features[i] = rows[slotOf[frame] * WIDTH + i];
  }

  /** Asks for the lower foot to be still, as one that has just come down is. */
  plantLowerFoot(): void {
    const { features } = this.state;
    const side = features[GROUPS.feet.at + 1] < features[GROUPS.feet.at + 4] ? 0 : 1;
    features.fill(0, GROUPS.footVelocity.at + 3 * side, GROUPS.footVelocity.at + 3 * side + 3);
  }

  /** Whether the last path was straight and even, and the body is still on it with nothing in the way. */
  private holdsCourse(frame: MotionFrame): boolean {
    const { signals } = frame;
    const { path, velocity, facing } = this.state;
    const speedSq = (velocity.x * velocity.x + velocity.z * velocity.z) / (this.scale * this.scale);
    const bend = Math.abs(path[6] - 3 * path[0]) + Math.abs(path[7] - 3 * path[1]) + Math.abs(path[8]);
    const level = bend < 1e-3 && Math.abs(path[6] * path[6] + path[7] * path[7] - speedSq) < 1e-3;
    const same =
      signals.velocity.distanceToSquared(velocity) < 1e-10 && Math.abs(signals.facing - facing) < 1e-4;
    return level && same && signals.mode === 'ground' && !signals.stopping && frame.predictWall() === null;
  }
}
