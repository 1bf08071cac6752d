import { CubicInterpolant, WrapAroundEnding, ZeroCurvatureEnding, ZeroSlopeEnding } from 'three';
import { TURN } from '../harmonics.js';
import { combine, type Pose } from './pose.js';

/** A pose for each phase, from 0 at a clip's start to 1 at its end. */
export type Motion = (phase: number) => Pose;

export type Key = [phase: number, pose: Pose];

/** A spline through key poses. A one-shot starts at speed and settles; a loop must end on its first key. */
export function keyed(keys: Key[], loop = false): Motion {
  const phases = new Float64Array(keys.map(([phase]) => phase));
  const poses = keys.map(([, pose]) => pose);
  const settings = {
    endingStart: loop ? WrapAroundEnding : ZeroCurvatureEnding,
    endingEnd: loop ? WrapAroundEnding : ZeroSlopeEnding,
  };
  return (phase: number): Pose =>
    combine(poses, (values) => {
      const spline = Object.assign(new CubicInterpolant(phases, new Float64Array(values), 1), { settings });
      return spline.evaluate(phase)[0];
    });
}

/** A cosine that peaks at phase `peak`, and `count` times a loop. */
export function wave(phase: number, peak = 0, count = 1): number {
  return Math.cos(TURN * count * (phase - peak));
}
