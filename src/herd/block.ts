import { Euler, Matrix4 } from 'three';
import { DEGREE } from '../math/angles.js';
import type { GroundPoint } from '../world/terrain.js';
import { Area } from './bounds-tree.js';

/** A box, as in a take's level: metres, and Euler XYZ in degrees. */
export interface TerrainBox {
  center: readonly number[];
  size: readonly number[];
  rotation?: readonly number[];
}

/** Where an upright line passes through a block. */
export class BlockSpan {
  /** Metres by which the block's sides are moved out first. */
  margin = 0.5;
  top = 0.5;
  bottom = 0.5;
  /** Of the face at the top. */
  slopeX = 0.5;
  slopeZ = 0.5;
}

/** A box that may be turned any way. The area is its shadow from above. */
export class Block extends Area {
  /** For each of its axes: the direction, the centre's place along it, half the size, and 1 if it has sides. */
  private readonly axes = new Float64Array(18);
  private readonly square: boolean;

  constructor(
    { center, size, rotation = [0, 0, 0] }: TerrainBox,
    readonly water: boolean,
  ) {
    super();
    const [x, y, z] = rotation.map((angle) => angle * DEGREE);
    this.square = x === 0 && y === 0 && z === 0;
    const m = new Matrix4().makeRotationFromEuler(new Euler(x, y, z)).elements;
    const rises = [m[1], m[5], m[9]].map(Math.abs);
    const upright = rises.indexOf(Math.max(...rises));
    let [reachX, reachZ] = [0, 0];
    for (let k = 0; k < 3; k++) {
      const [ax, ay, az] = m.slice(4 * k);
      const along = ax * center[0] + ay * center[1] + az * center[2];
      this.axes.set([ax, ay, az, along, size[k] / 2, k === upright ? 0 : 1], 6 * k);
      reachX += Math.abs((ax * size[k]) / 2);
      reachZ += Math.abs((az * size[k]) / 2);
    }
    this.minX = center[0] - reachX;
    this.maxX = center[0] + reachX;
    this.minZ = center[2] - reachZ;
    this.maxZ = center[2] + reachZ;
  }

  /** Whether its top is a level floor under the whole of an area. */
  floors({ minX, minZ, maxX, maxZ }: Area): boolean {
    return this.square && minX > this.minX && maxX < this.maxX && minZ > this.minZ && maxZ < this.maxZ;
  }

  /** False if the upright line through a spot misses it. */
  cut(spot: GroundPoint, cut: BlockSpan): boolean {
    const { axes } = this;
    cut.top = Infinity;
    cut.bottom = -Infinity;
    for (let k = 0; k < 18; k += 6) {
      const along = axes[k] * spot.x + axes[k + 2] * spot.z - axes[k + 3];
      const half = axes[k + 4] + axes[k + 5] * cut.margin;
      const rise = axes[k + 1];
      if (Math.abs(rise) < 1e-9) {
        if (Math.abs(along) > half) return false;
        continue;
      }
      const middle = -along / rise;
      const reach = half / Math.abs(rise);
      cut.bottom = Math.max(cut.bottom, middle - reach);
      if (middle + reach >= cut.top) continue;
      cut.top = middle + reach;
      cut.slopeX = -axes[k] / rise;
      cut.slopeZ = -axes[k + 2] / rise;
    }
    return cut.bottom <= cut.top;
  }
}
