import { Vector3 } from 'three';
import type { PathFrame } from '../take/frame.js';
import type { Triple } from '../take/level-data.js';

/** Seconds ahead at which the history-only trajectory is set against the track. */
export const HORIZONS = [0.33, 0.66, 1];
/** Seconds of unbroken history that a frame needs before it is judged. */
const WARM_UP = 0.3;

export interface ExtrapolatedFrame extends PathFrame {
  /** Where the history alone says it will be at each horizon. */
  extrapolated: Triple[];
}

export interface ExtrapolationError {
  ahead: number;
  /** Horizontal metres from where the track then was. Null if it is too short to tell. */
  mean: number | null;
  worst: number | null;
  frames: number;
}

/** `runs` are the stretches of a track between its teleports and gaps, which no prediction is held to. */
export function extrapolationErrors(runs: readonly (readonly ExtrapolatedFrame[])[]): ExtrapolationError[] {
  return HORIZONS.map((ahead, horizon) => {
    const misses = runs.flatMap((run) => missesOf(run, horizon));
    const some = misses.length > 0;
    return {
      ahead,
      mean: some ? misses.reduce((sum, miss) => sum + miss) / misses.length : null,
      worst: some ? misses.reduce((most, miss) => Math.max(most, miss)) : null,
      frames: misses.length,
    };
  });
}

function missesOf(run: readonly ExtrapolatedFrame[], horizon: number): number[] {
  const misses: number[] = [];
  const real = new Vector3();
  const other = new Vector3();
  let later = 0;
  for (const { t, extrapolated } of run) {
    const then = t + HORIZONS[horizon];
    while (later < run.length && run[later].t < then) later++;
    if (later === run.length) break;
    if (t - run[0].t < WARM_UP) continue;
    const [before, after] = [run[later - 1], run[later]];
    real
      .fromArray(before.position)
      .lerp(other.fromArray(after.position), (then - before.t) / (after.t - before.t));
    misses.push(real.sub(other.fromArray(extrapolated[horizon])).setY(0).length());
  }
  return misses;
}
