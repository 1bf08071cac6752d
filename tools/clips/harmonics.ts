/** A periodic curve: its mean, then the cosine and sine weight of each harmonic in turn. */
export type Harmonics = number[];

export const TURN = 2 * Math.PI;

/** The first `count` harmonics of one period of evenly spaced samples. */
export function fitHarmonics(samples: number[], count: number): Harmonics {
  const project = (wave: (angle: number) => number, order: number): number =>
    samples.reduce((sum, value, i) => sum + value * wave((TURN * order * i) / samples.length), 0) /
    samples.length;
  const harmonics = [project(Math.cos, 0)];
  for (let order = 1; order <= count; order++) {
    harmonics.push(2 * project(Math.cos, order), 2 * project(Math.sin, order));
  }
  return harmonics;
}

/** The curve's departure from its mean at `phase`, in cycles. */
export function swingAt(harmonics: Harmonics, phase: number): number {
  let sum = 0;
  for (let order = 1; 2 * order < harmonics.length; order++) {
    const angle = TURN * order * phase;
    sum += harmonics[2 * order - 1] * Math.cos(angle) + harmonics[2 * order] * Math.sin(angle);
  }
  return sum;
}

export function valueAt(harmonics: Harmonics, phase: number): number {
  return harmonics[0] + swingAt(harmonics, phase);
}
