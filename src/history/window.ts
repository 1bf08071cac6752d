import { type NumberSetting, number } from '../settings/declare.js';

/** The longest window, in seconds. */
export const MAX_WINDOW = 2;

export interface WindowSettings {
  readonly window: number;
  readonly bias: number;
}

export function declareWindow(
  signal: string,
  window: number,
  bias: number,
): { window: NumberSetting; bias: NumberSetting } {
  return {
    window: number(
      window,
      0.01,
      MAX_WINDOW,
      's',
      `How much of the past ${signal} reads. Longer is steadier.`,
    ),
    bias: number(bias, -1, 1, '', '−1 favours the oldest samples, +1 the newest.'),
  };
}

/** Slices in which a window's curve is tabled. */
export const SLICES = 96;

/**
 * How much each moment of the past counts. The curve is a hump that the bias slides from the old end to
 * the new. It falls to zero at the ends, so a sample fades in and out instead of kicking the signal.
 */
export class Window {
  /** Seconds. */
  length = 1;
  /** The weight of everything younger than each slice's start, from 0 to 1, and once more for the end. */
  readonly cumulative = new Float64Array(SLICES + 2);

  /** A `taper` above 1 narrows the hump, which lets less of a fast wobble through. */
  constructor(
    settings: WindowSettings,
    private readonly taper = 1,
  ) {
    this.configure(settings);
  }

  configure({ window, bias }: WindowSettings): void {
    const { cumulative, taper } = this;
    this.length = window;
    for (let i = 0; i < SLICES; i++) {
      const age = (i + 0.5) / SLICES;
      cumulative[i + 1] = cumulative[i] + age ** (taper * (1 - bias)) * (1 - age) ** (taper * (1 + bias));
    }
    const total = cumulative[SLICES];
    for (let i = 0; i <= SLICES; i++) cumulative[i] /= total;
    cumulative[SLICES + 1] = 1;
  }

  /** Becomes the mean of other windows, by weights that sum to 1. */
  mix(windows: readonly Window[], weights: Float64Array): void {
    this.length = 0;
    this.cumulative.fill(0);
    for (let k = 0; k < windows.length; k++) {
      if (weights[k] === 0) continue;
      this.length += windows[k].length * weights[k];
      for (let i = 0; i < SLICES + 2; i++) this.cumulative[i] += windows[k].cumulative[i] * weights[k];
    }
  }

  /** The height of the curve at an age in seconds. A flat curve would be 1. */
  weightAt(age: number): number {
    const slice = Math.floor((age / this.length) * SLICES);
    return slice >= 0 && slice < SLICES ? (this.cumulative[slice + 1] - this.cumulative[slice]) * SLICES : 0;
  }
}
