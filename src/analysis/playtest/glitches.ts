import { SIDES } from '../../rig/bones.js';
import { plantsIn } from '../foot-probes.js';
import { MODES } from '../signal-probes.js';
import { TRACE_RATE, type Trace } from '../trace.js';
import { type Glitch, type GlitchKind, inCentimetres, mergeGlitches, wordsFor } from './glitch.js';
import { AXES, POP_LIMITS } from './glitch-probes.js';
import { FOLDS } from './joint-ranges.js';
import { WATCHED_JOINTS } from './penetration.js';

/** A flight of this many frames or more ends in a landing, which may crouch for so many. */
const LANDING = { flight: 15, crouch: 36 };
/** Frames on either side of a touchdown in which a joint may jolt. */
const TOUCHDOWN = 2;
/** Metres. */
const MAX_DRIFT = 0.05;
/** Frames below which a flight is a flicker, unless jump was down within so many before it. */
const HOP = { frames: 6, asked: 12 };
/** The most frames of a signal's coming or going that are a flicker. */
const BLINK = 3;
/** The signals that may flicker, by their columns. */
const BLINKING = { 'Time to land': 'landing', 'Time to wall': 'wall' };

const [GROUND, AIR] = [MODES.indexOf('ground'), MODES.indexOf('air')];

/** Each stretch of rows that agree in a test, as its first row and the one after its last. */
function runsOf(length: number, holds: (row: number) => boolean): [from: number, to: number][] {
  const runs: [number, number][] = [];
  for (let row = 0; row < length; row++) {
    if (!holds(row)) continue;
    if (runs.at(-1)?.[1] !== row) runs.push([row, row]);
    runs[runs.length - 1][1] = row + 1;
  }
  return runs;
}

function glitchAt(
  row: number,
  kind: GlitchKind,
  joint: Glitch['joint'],
  size: number,
  description: string,
): Glitch {
  return { kind, time: row / TRACE_RATE, joint, size, description };
}

/** The glitches in a trace of the signals, the feet and `GLITCH_PROBES`. */
export function glitchesOf(trace: Trace): Glitch[] {
  const mode = trace.column('mode');
  const flights = runsOf(trace.length, (row) => mode[row] !== GROUND);
  return mergeGlitches([
    ...sinksOf(trace, flights),
    ...penetrationsOf(trace),
    ...foldsOf(trace),
    ...popsOf(trace, flights),
    ...slidesOf(trace),
    ...hopsOf(trace, flights),
    ...blinksOf(trace),
  ]);
}

function* sinksOf(trace: Trace, flights: number[][]): Iterable<Glitch> {
  const [mode, shares, least] = ['mode', 'hips.share', 'sunk below'].map((name) => trace.column(name));
  const lands = (row: number): boolean =>
    flights.some(([from, to]) => to - from >= LANDING.flight && row >= to && row < to + LANDING.crouch);
  for (const [row, share] of shares.entries()) {
    if (share < least[row] && mode[row] === GROUND && !lands(row))
      yield glitchAt(
        row,
        'sink',
        'hips',
        least[row] - share,
        `the hips are at ${Math.round(100 * share)}% of their height`,
      );
  }
}

function* penetrationsOf(trace: Trace): Iterable<Glitch> {
  for (const { joint, kind, allowed } of WATCHED_JOINTS) {
    for (const [row, depth] of trace.column(`${joint}.depth`).entries())
      if (depth > allowed)
        yield glitchAt(row, kind, joint, depth, `${wordsFor(joint)}: ${inCentimetres(depth)} past a surface`);
  }
}

function* foldsOf(trace: Trace): Iterable<Glitch> {
  for (const [i, { joint, describe }] of FOLDS.entries()) {
    for (const [row, excess] of trace.column(`fold ${i}`).entries())
      if (excess > 0) yield glitchAt(row, 'fold', joint, excess, describe(excess));
  }
}

/** A joint that keeps its course in the world while the capsule is jolted, or is jolted with it, hasn't popped. */
function* popsOf(trace: Trace, flights: number[][]): Iterable<Glitch> {
  const [mode, climb, landed] = ['mode', 'velocity.y', 'touchdown.x'].map((name) => trace.column(name));
  const capsule = AXES.map((axis) => trace.column(`position.${axis}`));
  // A jump that was waiting leaves the ground again between two frames.
  const bounces = runsOf(
    trace.length,
    (row) => climb[row - 1] < 0 && climb[row] > 0 && mode[row] === AIR && landed[row] !== landed[row - 1],
  );
  const touchdowns = [...flights.map(([, to]) => to), ...bounces.map(([from]) => from)];
  const bend = (path: Float64Array, row: number): number => path[row + 1] - 2 * path[row] + path[row - 1];
  for (const [joint, most] of POP_LIMITS) {
    const path = AXES.map((axis) => trace.column(`${joint}.${axis}`));
    for (let row = 1; row + 1 < trace.length; row++) {
      const inWorld = Math.hypot(bend(path[0], row), bend(path[1], row), bend(path[2], row));
      if (!(inWorld > most)) continue;
      const size = Math.min(
        inWorld,
        Math.hypot(...path.map((axis, i) => bend(axis, row) - bend(capsule[i], row))),
      );
      if (size > most && !touchdowns.some((touchdown) => Math.abs(row - touchdown) <= TOUCHDOWN))
        yield glitchAt(row, 'pop', joint, size, `${wordsFor(joint)}: a pop of ${inCentimetres(size)}`);
    }
  }
}

function* slidesOf(trace: Trace): Iterable<Glitch> {
  for (const side of SIDES) {
    for (const { from, to, drift } of plantsIn(trace, side)) {
      if (drift > MAX_DRIFT)
        yield glitchAt(
          (from + to) >> 1,
          'slide',
          `${side}Foot`,
          drift,
          `the ${side} foot slides ${inCentimetres(drift)}`,
        );
    }
  }
}

function* hopsOf(trace: Trace, flights: number[][]): Iterable<Glitch> {
  const [mode, jump] = [trace.column('mode'), trace.column('jump')];
  for (const [from, to] of flights) {
    const asked = jump.subarray(Math.max(0, from - HOP.asked), to).includes(1);
    if (to - from < HOP.frames && from > 0 && to < trace.length && mode[from] === AIR && !asked)
      yield glitchAt(
        from,
        'flicker',
        null,
        (to - from) / TRACE_RATE,
        `it is in the air for ${inFrames(to - from)}`,
      );
  }
}

function* blinksOf(trace: Trace): Iterable<Glitch> {
  const mode = trace.column('mode');
  for (const [column, signal] of Object.entries(BLINKING)) {
    const values = trace.column(column);
    for (const present of [true, false]) {
      for (const [from, to] of runsOf(trace.length, (row) => Number.isNaN(values[row]) !== present)) {
        // A change of mode is a reason for a signal to change, and is judged as a hop.
        if (to - from > BLINK || mode[from - 1] !== mode[from] || mode[to] !== mode[from]) continue;
        const text = `the ${signal} signal ${present ? 'comes' : 'goes'} for ${inFrames(to - from)}`;
        yield glitchAt(from, 'flicker', null, (to - from) / TRACE_RATE, text);
      }
    }
  }
}

function inFrames(count: number): string {
  return count === 1 ? '1 frame' : `${count} frames`;
}
