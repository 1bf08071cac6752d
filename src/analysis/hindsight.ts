import { DEGREE } from '../math/angles.js';
import { TRACE_RATE, type Trace } from './trace.js';

// What then happened, read from the path alone, to set beside what was predicted.

const [GROUND, AIR, GLIDE] = [0, 1, 2];
/** m/s. A body that presses on a wall is left with a rounding error of speed. */
const RESTING = 1e-6;
/** m/s that may be lost from one row to the next without that being braking. */
const STEADY = 1e-3;

type Points = [x: Float64Array, y: Float64Array, z: Float64Array];

function pointsOf(trace: Trace, name: string): Points {
  return [trace.column(`${name}.x`), trace.column(`${name}.y`), trace.column(`${name}.z`)];
}

function distance(a: Points, i: number, b: Points, j: number): number {
  return Math.hypot(a[0][i] - b[0][j], a[1][i] - b[1][j], a[2][i] - b[2][j]);
}

/** For each row, the row at which its wait ends in `comes`; −1 if it isn't waiting, or it never comes. */
function nextRows(
  length: number,
  waits: (row: number) => boolean,
  comes: (row: number) => boolean,
): Int32Array {
  const next = new Int32Array(length).fill(-1);
  for (let row = length - 2; row >= 0; row--)
    if (waits(row)) next[row] = comes(row + 1) ? row + 1 : next[row + 1];
  return next;
}

function landingRows(trace: Trace): Int32Array {
  const mode = trace.column('mode');
  const flies = (row: number): boolean => mode[row] === AIR || mode[row] === GLIDE;
  return nextRows(trace.length, flies, (row) => !flies(row));
}

function stopRows(trace: Trace): Int32Array {
  const [mode, speed, stopping] = ['mode', 'Speed', 'stopping'].map((name) => trace.column(name));
  return nextRows(
    trace.length,
    (row) => mode[row] === GROUND && stopping[row] === 1 && speed[row] > RESTING,
    (row) => mode[row] === GROUND && speed[row] <= RESTING,
  );
}

function wallRows(trace: Trace): Int32Array {
  const wall = pointsOf(trace, 'wall');
  const foreseen = trace.column('Time to wall');
  return nextRows(
    trace.length,
    (row) => foreseen[row] > 0,
    (row) => distance(wall, row, wall, row - 1) > 0,
  );
}

function fullSpeedRows(trace: Trace): Int32Array {
  const [speed, foreseen] = [trace.column('Speed'), trace.column('Time to full speed')];
  return nextRows(
    trace.length,
    (row) => foreseen[row] >= 0,
    (row) => !(speed[row + 1] > speed[row] + 1e-6),
  );
}

function pivotRows(trace: Trace): Int32Array {
  const [speed, foreseen] = [trace.column('Speed'), trace.column('Time to pivot')];
  return nextRows(
    trace.length,
    (row) => foreseen[row] >= 0,
    (row) => !(speed[row + 1] < speed[row]),
  );
}

function over(next: Int32Array, value: (row: number, then: number) => number): Float64Array {
  return Float64Array.from(next, (then, row) => (then < 0 ? Number.NaN : value(row, then)));
}

const seconds = (row: number, then: number): number => (then - row) / TRACE_RATE;

/** By a signal's name, what came of it. Times are good to a row. */
export const HINDSIGHT: Readonly<Record<string, (trace: Trace, gravity: number) => Float64Array>> = {
  Lean(trace, gravity) {
    const [x, , z] = pointsOf(trace, 'velocity');
    // Over a tenth of a second, centred, since a stick is read in steps.
    const [half, last] = [3, trace.length - 1];
    return x.map((_, row) => {
      const [from, to] = [Math.max(0, row - half), Math.min(last, row + half)];
      const turned = (x[to] - x[from]) * z[row] - (z[to] - z[from]) * x[row];
      const across = (turned * TRACE_RATE) / (2 * half) / (Math.hypot(x[row], z[row]) + 1e-9);
      return Math.atan(across / gravity) / DEGREE;
    });
  },
  'Time to land': (trace) => over(landingRows(trace), seconds),
  'Time to stop': (trace) => over(stopRows(trace), seconds),
  'Distance to stop'(trace) {
    const position = pointsOf(trace, 'position');
    return over(stopRows(trace), (row, then) => distance(position, row, position, then));
  },
  'Time to wall': (trace) => over(wallRows(trace), seconds),
  'Time to full speed': (trace) => over(fullSpeedRows(trace), seconds),
  'Time to pivot': (trace) => over(pivotRows(trace), seconds),
};

export interface Miss {
  /** Seconds into the take at which the flight or the braking began. */
  began: number;
  /** Seconds into the take at which it ended. */
  time: number;
  /** Metres from the furthest-out prediction. Null if there was none. */
  error: number | null;
}

/** `first` is where the predictions that are held to an outcome begin. */
function missesOf(
  next: Int32Array,
  first: (row: number) => boolean,
  error: (row: number, then: number) => number,
): Miss[] {
  const misses = new Map<number, Miss>();
  for (const [row, then] of next.entries()) {
    if (then < 0) continue;
    const miss = misses.get(then) ?? { began: row / TRACE_RATE, time: then / TRACE_RATE, error: null };
    misses.set(then, miss);
    if (first(row)) miss.error = null;
    const metres = error(row, then);
    if (metres >= (miss.error ?? 0)) miss.error = metres;
  }
  return [...misses.values()];
}

/** Each landing, against all that was predicted since the steering last changed. */
export function landingsOf(trace: Trace): Miss[] {
  const steering = trace.column('steering');
  const [foreseen, touchdown, position] = ['landing', 'touchdown', 'position'].map((name) =>
    pointsOf(trace, name),
  );
  return missesOf(
    landingRows(trace),
    (row) => steering[row] !== steering[row - 1],
    (row, then) => distance(foreseen, row, Number.isNaN(touchdown[0][then]) ? position : touchdown, then),
  );
}

/** Each stop, against all that was predicted since the stick was released, an action began, or a companion blocked or led it. */
export function stopsOf(trace: Trace): Miss[] {
  const [foreseen, position] = [pointsOf(trace, 'stop'), pointsOf(trace, 'position')];
  const [bumped, speed] = [trace.column('bumped'), trace.column('Speed')];
  const progress = trace.column('Action progress');
  const begins = (row: number): boolean => progress[row] >= 0 && !(progress[row] > progress[row - 1]);
  // With the stick released, only a companion's lead keeps the speed up.
  const hindered = (row: number): boolean =>
    begins(row) || bumped[row] === 1 || (bumped[row] === 0 && speed[row] > speed[row - 1] - STEADY);
  return missesOf(stopRows(trace), hindered, (row, then) =>
    hindered(row) || bumped[then] === 1 ? Number.NaN : distance(foreseen, row, position, then),
  );
}
