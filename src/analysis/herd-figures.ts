import { DEGREE } from '../math/angles.js';

/** `[x, z, vx, vz]` for each elk, as in a frame. */
export type HerdRows = readonly (readonly number[])[];

/** Metres: the widest gap within a group, and the distance that is too close. */
export const GAP = 10;
const TOO_CLOSE = 1;
/** m/s: above this an elk is fleeing and its turns are judged; above the other, the herd is travelling. */
export const FAST = 7.2;
const TRAVELLING = 1;

/** What can be seen of a herd at one instant. Shares are from 0 to 1. */
export interface HerdFigures {
  /** The standard deviation of the positions along the mean velocity, over that across it. Null at rest. */
  stretch: number | null;
  /** The share in the largest group. */
  together: number;
  /** The share of the front tenth that heads against the mean velocity. */
  backwards: number;
  /** The share of the stragglers, who are outside that group, that head against it. */
  against: number;
  fleeing: number;
  /** The share that is within a metre of another. */
  crowded: number;
  /** The mean, in m/s. */
  speed: number;
}

const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

function deviation(values: readonly number[]): number {
  const middle = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - middle) ** 2)));
}

export function meanVelocity(rows: HerdRows): [x: number, z: number] {
  return [mean(rows.map((row) => row[2])), mean(rows.map((row) => row[3]))];
}

export function herdFigures(rows: HerdRows): HerdFigures {
  const [vx, vz] = meanVelocity(rows);
  const travels = Math.hypot(vx, vz) > TRAVELLING;
  const along = rows.map(([x, z]) => x * vx + z * vz);
  const width = deviation(rows.map(([x, z]) => x * vz - z * vx));
  const front = [...rows.keys()].sort((a, b) => along[b] - along[a]).slice(0, Math.ceil(rows.length / 10));
  const speeds = rows.map((row) => Math.hypot(row[2], row[3]));
  const { groups, close } = link(rows);
  const sizes = new Int32Array(rows.length + 1);
  for (const group of groups) sizes[group]++;
  const largest = sizes.reduce((most, size, group) => (size > sizes[most] ? group : most), 0);
  const heedless = (i: number): number => Number(rows[i][2] * vx + rows[i][3] * vz < 0);
  return {
    stretch: travels && width > 0 ? deviation(along) / width : null,
    together: sizes[largest] / (rows.length || 1),
    backwards: travels ? mean(front.map(heedless)) : 0,
    against: travels ? mean([...rows.keys()].filter((i) => groups[i] !== largest).map(heedless)) : 0,
    fleeing: mean(speeds.map((speed) => Number(speed > FAST))),
    crowded: mean(close),
    speed: mean(speeds),
  };
}

/** The fastest turn, in degrees a second, that any fleeing elk made between two frames. */
export function fastestTurn(before: HerdRows, after: HerdRows, seconds: number): number {
  return after.reduce((most, [, , x, z], i) => {
    const [, , fromX, fromZ] = before[i];
    if (x * x + z * z <= FAST * FAST) return most;
    return Math.max(
      most,
      Math.abs(Math.atan2(x * fromZ - z * fromX, x * fromX + z * fromZ)) / seconds / DEGREE,
    );
  }, 0);
}

/** Each elk's group, and 1 for each that is too close to another. Sweeps along the herd's longer side. */
function link(rows: HerdRows): { groups: number[]; close: number[] } {
  const axis = deviation(rows.map(([x]) => x)) > deviation(rows.map(([, z]) => z)) ? 0 : 1;
  const order = [...rows.keys()].sort((a, b) => rows[a][axis] - rows[b][axis]);
  const parents = [...rows.keys()];
  const close = rows.map(() => 0);
  const root = (i: number): number => {
    for (; parents[i] !== i; i = parents[i]) parents[i] = parents[parents[i]];
    return i;
  };
  for (const [k, i] of order.entries()) {
    for (let next = k + 1; next < order.length; next++) {
      const j = order[next];
      if (rows[j][axis] - rows[i][axis] > GAP) break;
      const squared = (rows[j][0] - rows[i][0]) ** 2 + (rows[j][1] - rows[i][1]) ** 2;
      if (squared <= GAP * GAP) parents[root(j)] = root(i);
      if (squared < TOO_CLOSE * TOO_CLOSE) close[i] = close[j] = 1;
    }
  }
  return { groups: parents.map((_, i) => root(i)), close };
}
