import { type Preset, resolvePreset, type Settings } from '../character/settings.js';
import { Tracker } from '../character/tracker.js';
import { DEGREE } from '../math/angles.js';
import { InputError } from '../settings/input-error.js';
import { leanAlone, measureResponse } from './response.js';
import type { TrackPoint } from './track.js';

const WINDOWS = [
  0.08, 0.12, 0.16, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.56, 0.63, 0.7, 0.8, 0.9, 1, 1.2, 1.5,
];
const BIASES = [-0.25, 0, 0.2, 0.4, 0.6, 0.8, 1];
/** Tried in turn, where the present one lets too much of a flick through. */
const FLICK_WINDOWS = [0.9, 1.2, 1.6, 2];
/** Frames of recordings in one search. */
const MOST_FRAMES = 150_000;

export interface Goals {
  /** Seconds, at most. */
  delay?: number;
  /** Degrees, at most. */
  swing?: number;
}

/** A path, and the degrees that the body on it really leant; NaN where that is unknown. */
export interface Example {
  readonly points: readonly TrackPoint[];
  readonly leans: ArrayLike<number>;
}

export interface FitOptions {
  /** The settings to start from. Only the lean's window and bias change, and the flicks' window if it must. */
  preset?: Preset;
  goals?: Goals;
  examples?: readonly Example[];
}

export interface FitCandidate {
  window: number;
  bias: number;
  flickWindow: number;
  /** Seconds to half the lean of a standard turn. Null if it never gets there. */
  delay: number | null;
  /** Degrees: the greater of the swings under flicks and under a tremble. */
  swing: number;
  /** Degrees, root mean square, from the examples' real lean. Null without examples. */
  error: number | null;
}

export interface Fit {
  /** The settings that it started from, measured in the same way. */
  present: FitCandidate;
  /** Of those that meet the goals, the nearest to the examples, or else the one with the most to spare. */
  best: FitCandidate;
  meetsGoals: boolean;
  /** Those that no other beats on both delay and swing, quickest first. */
  front: FitCandidate[];
  candidates: FitCandidate[];
}

export function presetFor({ window, bias, flickWindow }: FitCandidate): Preset {
  return { history: { lean: { window, bias, method: 'history' }, flicks: { window: flickWindow } } };
}

/** Searches the lean's weights. It yields its progress, from 0 to 1, so that the caller can show it or stop. */
export function* fitWeights({ preset, goals = {}, examples = [] }: FitOptions): Generator<number, Fit> {
  const base = resolvePreset(preset);
  if (examples.length === 0 && goals.delay === undefined && goals.swing === undefined)
    throw new InputError('there is nothing to fit; give a BVH, or a goal for the delay or the swing');
  const frames = examples.reduce((sum, { points }) => sum + points.length, 0);
  if (frames > MOST_FRAMES)
    throw new InputError(`the recordings have ${frames} frames; a fit reads up to ${MOST_FRAMES}`);

  const measure = (settings: Settings): FitCandidate => {
    const { delay, swing, tremble } = measureResponse(settings);
    const { lean, flicks } = settings.history;
    const error = examples.length > 0 ? leanError(examples, settings) : null;
    return {
      window: lean.window,
      bias: lean.bias,
      flickWindow: flicks.window,
      delay,
      swing: Math.max(swing, tremble),
      error,
    };
  };
  const present = measure(base);
  const under = (changes: Partial<FitCandidate>): Settings =>
    resolvePreset(presetFor({ ...present, ...changes }), base);
  const flickWindow =
    [present.flickWindow, ...FLICK_WINDOWS.filter((window) => window > present.flickWindow)].find(
      (flickWindow) => measureResponse(under({ flickWindow })).swing <= (goals.swing ?? Infinity),
    ) ?? present.flickWindow;

  const candidates = [measure(under({ flickWindow }))];
  for (const [i, window] of WINDOWS.entries()) {
    for (const [j, bias] of BIASES.entries()) {
      if (window !== present.window || bias !== present.bias)
        candidates.push(measure(under({ window, bias, flickWindow })));
      yield (i * BIASES.length + j + 1) / (WINDOWS.length * BIASES.length);
    }
  }

  const delayOf = ({ delay }: FitCandidate): number => delay ?? Number.MAX_VALUE;
  const strain = (one: FitCandidate): number =>
    Math.max(delayOf(one) / (goals.delay ?? Infinity), one.swing / (goals.swing ?? Infinity));
  // With one goal, as little as can be had of what it leaves free.
  const cost = (one: FitCandidate): number =>
    one.error ??
    (goals.swing === undefined ? one.swing : goals.delay === undefined ? delayOf(one) : strain(one));
  const meeting = candidates.filter((one) => strain(one) <= 1);
  const [best] =
    meeting.length > 0
      ? meeting.toSorted((a, b) => cost(a) - cost(b))
      : candidates.toSorted((a, b) => strain(a) - strain(b));
  const front: FitCandidate[] = [];
  for (const one of candidates.toSorted((a, b) => delayOf(a) - delayOf(b) || a.swing - b.swing))
    if (one.swing < (front.at(-1)?.swing ?? Infinity) - 0.01) front.push(one);
  return { present, best, meetsGoals: meeting.length > 0, front, candidates };
}

/** Degrees, root mean square, between the lean that each path's past gives and the body's real one. */
function leanError(examples: readonly Example[], { history }: Preset): number {
  let [sum, count] = [0, 0];
  for (const { points, leans } of examples) {
    const tracker = new Tracker({ preset: leanAlone({ history }) });
    for (const [i, point] of points.entries()) {
      tracker.update(i > 0 ? point.t - points[i - 1].t : 0, point);
      if (Number.isNaN(leans[i])) continue;
      sum += (tracker.signals.lean / DEGREE - leans[i]) ** 2;
      count++;
    }
  }
  if (count === 0) throw new InputError('no recording shows a two-legged body travelling for a whole stride');
  return Math.sqrt(sum / count);
}
