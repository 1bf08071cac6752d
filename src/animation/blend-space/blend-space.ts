import { Vector2, type Vector2Like } from 'three';
import { wrapAngle } from '../../math/angles.js';
import { InputError } from '../../settings/input-error.js';
import { DelaunayCells } from './delaunay-cells.js';
import { PolarBands } from './polar-bands.js';

/** `cartesian` samples are at `[x]` or `[x, y]`; `polar` ones at `[speed, angle]`, in radians. */
export type BlendSpaceType = 'cartesian' | 'polar';

/** Says how much of each sample makes up a point. The order of the samples never matters. */
export class BlendSpace {
  readonly dimensions: 1 | 2;
  /** The least value of each axis. */
  readonly min = new Vector2(Infinity, Infinity);
  /** The greatest. */
  readonly max = new Vector2(-Infinity, -Infinity);
  private readonly weigher: DelaunayCells | PolarBands;

  constructor(
    readonly type: BlendSpaceType,
    readonly samples: readonly (readonly number[])[],
  ) {
    if (samples.length === 0) throw new InputError('a blend space needs at least one sample');
    const polar = type === 'polar';
    this.dimensions = polar || samples[0].length > 1 ? 2 : 1;
    const points: Vector2[] = [];
    for (const [i, at] of samples.entries()) {
      if (at.length !== this.dimensions || !at.every(Number.isFinite) || (polar && at[0] < 0)) {
        const form = polar
          ? '[speed, angle], with a speed of 0 or more'
          : ['[x]', '[x, y]'][this.dimensions - 1];
        throw new InputError(`samples[${i}]: expected a position as ${form}`);
      }
      const point = new Vector2(at[0], polar && at[0] === 0 ? 0 : (at[1] ?? 0));
      const twin = points.findIndex(
        ({ x, y }) => Math.hypot(x - point.x, polar ? wrapAngle(y - point.y) : y - point.y) < 1e-6,
      );
      if (twin >= 0) throw new InputError(`samples[${i}]: in the same place as samples[${twin}]`);
      points.push(point);
      this.min.min(point);
      this.max.max(point);
    }
    this.weigher = polar ? new PolarBands(points) : new DelaunayCells(points);
  }

  /** Writes a weight for each sample. They are never negative, and sum to 1. */
  weigh(point: Vector2Like, target: Float64Array = new Float64Array(this.samples.length)): Float64Array {
    this.weigher.weigh(point, target);
    return target;
  }
}
