import { STANDING_SPEED } from '../locomotion/tuning.js';
import { RATE } from './clip-range.js';
import type { RangeSampler } from './range-sampler.js';

/** Seconds ahead at which the path is compared. */
export const TIMES = [1 / 3, 2 / 3, 1];

/** Each group's first feature and their count, and the least spread that it is normalised by. */
export const GROUPS = {
  path: { at: 0, size: 6, least: 0.3 },
  facing: { at: 6, size: 6, least: 0.25 },
  feet: { at: 12, size: 6, least: 0.08 },
  footVelocity: { at: 18, size: 6, least: 0.4 },
  hipVelocity: { at: 24, size: 3, least: 0.3 },
  stop: { at: 27, size: 1, least: 0.5 },
  landing: { at: 28, size: 1, least: 0.15 },
  /** How soon the recording runs out. The query asks for never. */
  runway: { at: 29, size: 1, least: 1 },
};
export type FeatureGroup = keyof typeof GROUPS;
export const GROUP_NAMES = Object.keys(GROUPS) as FeatureGroup[];
export const WIDTH = 30;

/** Metres and seconds beyond which a stop is as good as none. */
export const FAR_STOP = { distance: 2, time: 1.2 };
/** m/s below which a recorded body is at rest, and the frames that it must stay so. */
const REST = { speed: 0.2, frames: 12 };
/** Frames before a jump and after its landing that belong to it. Our bodies jump without winding up. */
const JUMP = { before: 36, after: 24 };
/** Frames that a switch wants ahead of it. */
const RUNWAY = 60;
/** m/s added under the root by which speeds are compressed, so that rest has a finite scale. */
const COMPRESSION_FLOOR = 0.3;
/** m/s² from which braking at a recording's end is carried on. */
const FIRM_BRAKING = 0.8;
/** Frames over which the trend at a recording's end is read, and in which its turn then halves. */
const TREND = { over: 12, halves: 18 };

/**
 * Scales a vector of features by the root of its speed, as if it were covered in `seconds`. A tenth of a metre a
 * second matters in a stroll and not in a sprint, and one database has both.
 */
export function compressSpeed(features: Float64Array, at: number, size: number, seconds: number): void {
  let squares = 0;
  for (let i = at; i < at + size; i++) squares += features[i] * features[i];
  const scale = 1 / Math.sqrt(COMPRESSION_FLOOR + Math.sqrt(squares) / seconds);
  for (let i = at; i < at + size; i++) features[i] *= scale;
}

/** The root's way through a clip range and for a second beyond: round a loop, or as it was going at the end. */
export class RootPath {
  readonly x: Float64Array;
  readonly z: Float64Array;
  readonly yaw: Float64Array;
  readonly speed: Float64Array;

  constructor(range: RangeSampler) {
    const { frames } = range;
    const length = frames + RATE + 1;
    [this.x, this.z, this.yaw, this.speed] = [0, 0, 0, 0].map(() => new Float64Array(length));
    const [end, earlier] = [frames - 1, Math.max(0, frames - 1 - TREND.over)];
    const slowing = (range.speed(earlier) - range.speed(end)) / TREND.over;
    // Only firm braking is carried on: a stride's own surge would stop every walk.
    const fade =
      slowing * RATE > Math.max(FIRM_BRAKING, range.speed(end))
        ? slowing / Math.max(1e-3, range.speed(end))
        : 0;
    for (let i = 0; i < length; i++) {
      const frame = range.within(i);
      const beyond = range.data.loop ? 0 : i - frame;
      const kept = Math.max(0, 1 - fade * beyond);
      this.speed[i] = kept * range.speed(frame);
      if (i + 1 === length) break;
      const turn = (range.turn[frame] * kept * 0.5 ** (beyond / TREND.halves)) / RATE;
      const [sin, cos] = [Math.sin(this.yaw[i] + turn / 2), Math.cos(this.yaw[i] + turn / 2)];
      this.x[i + 1] = this.x[i] + (kept * (range.left[frame] * cos + range.ahead[frame] * sin)) / RATE;
      this.z[i + 1] = this.z[i] + (kept * (range.ahead[frame] * cos - range.left[frame] * sin)) / RATE;
      this.yaw[i + 1] = this.yaw[i] + turn;
    }
  }

  /** Writes where it is so many frames on, in a frame's own axes: to the left, ahead, and the turn. */
  offsetAhead(frame: number, frames: number, target: Float64Array): void {
    const x = this.x[frame + frames] - this.x[frame];
    const z = this.z[frame + frames] - this.z[frame];
    const sin = Math.sin(this.yaw[frame]);
    const cos = Math.cos(this.yaw[frame]);
    target[0] = x * cos - z * sin;
    target[1] = z * cos + x * sin;
    target[2] = this.yaw[frame + frames] - this.yaw[frame];
  }
}

/** Finds a range's stops, jumps and ends, and writes them into it. Returns the metres to the stop from each frame. */
export function markEvents(range: RangeSampler, rootPath: RootPath): Float32Array {
  const { frames, timeToArrive, last } = range;
  const distances = new Float32Array(frames).fill(FAR_STOP.distance);
  let [calm, rests, distance] = [REST.frames, Infinity, 0];
  for (let i = rootPath.speed.length - 1; i >= 0; i--) {
    // A loop that creeps is not at rest, however slow it is.
    calm = rootPath.speed[i] < (range.data.loop ? STANDING_SPEED : REST.speed) ? calm + 1 : 0;
    if (calm >= REST.frames) [rests, distance] = [i, 0];
    else distance += rootPath.speed[i] / RATE;
    if (i >= frames || rests - i > FAR_STOP.time * RATE) continue;
    timeToArrive[i] = (rests - i) / RATE;
    distances[i] = Math.min(FAR_STOP.distance, distance);
  }
  const aside = new Uint8Array(frames);
  for (let i = 0; i < frames; i++) {
    if (range.flies(i)) aside.fill(1, Math.max(0, i - JUMP.before), i + JUMP.after + 1);
  }
  for (let i = frames - 1, end = i, lands = frames; i >= 0; i--) {
    if (range.flies(i)) {
      last[i] = lands - 1;
      timeToArrive[i] = (lands - i) / RATE;
    } else {
      lands = i;
      last[i] = aside[i] ? -1 : end;
    }
    if (aside[i]) end = i - 1;
  }
  return distances;
}

/** Whether a frame plays on for ever. */
export function isEndless(range: RangeSampler, frame: number): boolean {
  return range.data.loop && range.last[0] === range.frames - 1 && range.last[frame] === range.frames - 1;
}

const seen = new Float64Array(3);

/** Writes a frame's features, before they are normalised. */
export function describeFrame(
  range: RangeSampler,
  rootPath: RootPath,
  frame: number,
  toStop: number,
  row: Float64Array,
): void {
  for (let i = 0; i < TIMES.length; i++) {
    rootPath.offsetAhead(frame, Math.round(TIMES[i] * RATE), seen);
    row[GROUPS.path.at + 2 * i] = seen[0];
    row[GROUPS.path.at + 2 * i + 1] = seen[1];
    compressSpeed(row, GROUPS.path.at + 2 * i, 2, TIMES[i]);
    row[GROUPS.facing.at + 2 * i] = Math.sin(seen[2]);
    row[GROUPS.facing.at + 2 * i + 1] = Math.cos(seen[2]);
  }
  const before = range.within(frame - 1);
  const after = range.within(frame + 1);
  const rate = RATE / (range.data.loop ? 2 : Math.max(1, after - before));
  // The hips' velocity follows the feet's in the row, as they follow the feet among a range's joints.
  for (let joint = 0; joint < 3; joint++) {
    const at = GROUPS.footVelocity.at + 3 * joint;
    for (let axis = 0; axis < 3; axis++) {
      if (joint < 2) row[GROUPS.feet.at + 3 * joint + axis] = range.place(frame, joint, axis);
      row[at + axis] = (range.place(after, joint, axis) - range.place(before, joint, axis)) * rate;
    }
    row[at] += range.left[frame];
    row[at + 2] += range.ahead[frame];
    compressSpeed(row, at, 3, 1);
  }
  const flies = range.flies(frame);
  row[GROUPS.stop.at] = flies ? FAR_STOP.distance : toStop;
  row[GROUPS.landing.at] = flies ? range.timeToArrive[frame] : 0;
  const short = Math.min(1, Math.max(0, 1 - (range.last[frame] - frame) / RUNWAY));
  row[GROUPS.runway.at] = flies || isEndless(range, frame) ? 0 : short;
}
