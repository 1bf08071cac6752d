import { CubicInterpolant, WrapAroundEnding, ZeroCurvatureEnding, ZeroSlopeEnding } from 'three';
import { TURN } from '../harmonics.js';
import { combine, type Pose } from './pose.js';

/** A pose for each phase, from 0 at a clip's start to 1 at its end. */
export type Motion = (phase: number) => Pose;

export type Key = [phase: number, pose: Pose];

/** One value of a spline. A one-shot starts at speed and settles; a loop must end on its first key. */
export function spline(times: number[], values: number[], time: number, loop = false): number {
  const settings = {
    endingStart: loop ? WrapAroundEnding : ZeroCurvatureEnding,
    endingEnd: loop ? WrapAroundEnding : ZeroSlopeEnding,
  };
  const curve = new CubicInterpolant(new Float64Array(times), new Float64Array(values), 1);
  return Object.assign(curve, { settings }).evaluate(time)[0];
}

/** A `spline` through key poses. */
export function keyed(keys: Key[], loop = false): Motion {
  const phases = keys.map(([phase]: Key): number => phase);
  const poses = keys.map(([, pose]: Key): Pose => pose);
  return (phase: number): Pose =>
    combine(poses, (values: number[]): number => spline(phases, values, phase, loop));
}

/** A `spline` through each column of a table, whose first column is the time. */
export function tabled(rows: number[][], time: number, loop = false): number[] {
  const column = (i: number): number[] => rows.map((row: number[]): number => row[i]);
  return rows[0].slice(1).map((_: number, i: number): number => spline(column(0), column(i + 1), time, loop));
}

/** A cosine that peaks at phase `peak`, and `count` times a loop. */
export function wave(phase: number, peak = 0, count = 1): number {
  return Math.cos(TURN * count * (phase - peak));
}
