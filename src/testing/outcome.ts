import type { Vector3 } from 'three';
import { TICK } from '../movement/body.js';
import { warnOfUnknownOptions } from '../settings/options.js';

export interface Moment {
  /** Seconds from when the prediction was made. */
  readonly time: number;
  readonly point: Vector3;
}

/** A prediction beside what then happened. */
export interface Outcome {
  readonly what: string;
  /** Null if none was foreseen. */
  readonly predicted: Moment | null;
  /** At the end of the tick in which it happened. Null if it never did. */
  readonly actual: Moment | null;
  /** Metres between the two: infinite if either is null, since then nothing was measured. */
  readonly distanceError: number;
  /** Seconds between them. */
  readonly timeError: number;
  /** Seconds in one tick of what was rehearsed. */
  readonly tick?: number;
}

export interface Tolerance {
  /** Metres. The default is 1 mm. */
  distance?: number;
  /** Seconds. The default is one tick. */
  time?: number;
}

export function outcomeOf(
  what: string,
  predicted: Moment | null,
  actual: Moment | null,
  tick: number,
): Outcome {
  return {
    what,
    tick,
    predicted,
    actual,
    distanceError: predicted && actual ? predicted.point.distanceTo(actual.point) : Infinity,
    timeError: predicted && actual ? Math.abs(predicted.time - actual.time) : Infinity,
  };
}

/** Throws unless it was predicted and then happened, within the tolerance. Works in any test runner. */
export function assertCameTrue(outcome: Outcome, tolerance: Tolerance = {}): void {
  warnOfUnknownOptions('assertCameTrue', tolerance, { distance: true, time: true });
  const { distance = 0.001, time = outcome.tick ?? TICK } = tolerance;
  const { what, predicted, actual, distanceError, timeError } = outcome;
  if (predicted && actual && distanceError <= distance && timeError <= time + 1e-9) return;
  const miss =
    predicted && actual
      ? `: ${(distanceError * 1000).toFixed(1)} mm and ${timeError.toFixed(4)} s apart`
      : '';
  throw new Error(`The ${what} was predicted ${describe(predicted)} and came ${describe(actual)}${miss}`);
}

function describe(moment: Moment | null): string {
  if (!moment) return 'never';
  const point = moment.point.toArray().map((value) => value.toFixed(4));
  return `at [${point.join(', ')}] after ${moment.time.toFixed(4)} s`;
}
