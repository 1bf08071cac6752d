import { TURN } from '../math/angles.js';
import { HASHES, hash } from './terrain-noise.js';

/** Open country, as a level describes it. */
export interface LandscapeOptions {
  seed?: number;
  /** Metres along each side of a square about the origin. */
  size?: number;
  /** The most that the ground rises or falls from 0, in metres. */
  hills?: number;
  /** How many of each there are to a hectare, on average. */
  trees?: number;
  rocks?: number;
}

/** Metres along a side of the squares, of two triangles each, that make the ground. */
export const CELL = 4;
/** Metres along a side of the squares that each hold at most one tree or rock, wholly inside. */
export const PLOT = 16;
/** The sides of a trunk or a rock. */
export const SIDES = 7;

const WAVELENGTHS = [310, 190, 127, 83, 53];
const SHARES = [0.38, 0.27, 0.18, 0.11, 0.06];
/** Metres round the origin that are level and bare, for a take to start on, and where the hills are full. */
const CLEARING = { inner: 12, outer: 70 };
const PLOTS_PER_HECTARE = 10_000 / PLOT ** 2;

/** A place on the ground. `measure` fills in the rest from `x` and `z`. */
export class GroundPoint {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  /** Metres of rise for each along x. */
  slopeX = 0.5;
  /** The same along z. */
  slopeZ = 0.5;
}

/** A tree's trunk or a rock: an upright prism whose corners lie on a circle. */
export class Prop extends GroundPoint {
  tree = false;
  radius = 0.5;
  height = 0.5;
  /** The radius at the top, as a share of that at the foot. */
  taper = 0.5;
  /** Radians to the first corner. */
  yaw = 0.5;
}

/** Hills, trees and rocks that are worked out where they are asked for, so their extent costs nothing. */
export class Landscape {
  /** Metres from the origin to each edge. */
  readonly half: number;
  /** Metres above and below 0 that nothing reaches beyond. */
  readonly extent: number;
  private readonly country: Required<LandscapeOptions>;
  /** For each wave: radians per cell along x and z, a phase, and a height. */
  private readonly waves: Float64Array;
  private readonly corners = new Float64Array(3);

  constructor({ seed = 1, size = 4000, hills = 9, trees = 8, rocks = 3 }: LandscapeOptions = {}) {
    this.country = { seed, size, hills, trees, rocks };
    this.half = Math.ceil(size / 2 / PLOT) * PLOT;
    this.extent = hills + 15;
    this.waves = Float64Array.from(
      WAVELENGTHS.flatMap((length, k) => {
        const direction = 2.4 * k + hash(seed, k, 1) / HASHES;
        const rate = (TURN * CELL) / length;
        const phase = (TURN * hash(seed, k, 2)) / HASHES;
        return [rate * Math.sin(direction), rate * Math.cos(direction), phase, hills * SHARES[k]];
      }),
    );
  }

  /** Writes the height of a cell's first corner to `target[at]`. */
  corner(column: number, row: number, target: Float64Array, at: number): void {
    const { waves } = this;
    let height = 0;
    for (let k = 0; k < waves.length; k += 4)
      height += waves[k + 3] * Math.sin(waves[k] * column + waves[k + 1] * row + waves[k + 2]);
    const out = CELL * Math.sqrt(column * column + row * row) - CLEARING.inner;
    const share = Math.max(0, Math.min(1, out / (CLEARING.outer - CLEARING.inner)));
    target[at] = height * share * share * (3 - 2 * share);
  }

  /** The ground as its triangles have it. Each cell is cut from its first corner to the opposite one. */
  measure(spot: GroundPoint): void {
    const { corners } = this;
    const column = Math.floor(spot.x / CELL) | 0;
    const row = Math.floor(spot.z / CELL) | 0;
    const x = spot.x - column * CELL;
    const z = spot.z - row * CELL;
    this.corner(column, row, corners, 0);
    this.corner(x > z ? column + 1 : column, x > z ? row : row + 1, corners, 1);
    this.corner(column + 1, row + 1, corners, 2);
    const first = (corners[1] - corners[0]) / CELL;
    const second = (corners[2] - corners[1]) / CELL;
    spot.slopeX = x > z ? first : second;
    spot.slopeZ = x > z ? second : first;
    spot.y = corners[0] + spot.slopeX * x + spot.slopeZ * z;
  }

  /** Fills in what stands on a plot, if anything does, all but the ground under it. */
  findProp(column: number, row: number, prop: Prop): boolean {
    const { seed, trees, rocks } = this.country;
    const key = hash(seed, column, row);
    // Trees stand in groves, with open grass between.
    const grove = 1 + Math.sin(0.61 * column + 0.23 * row + seed) * Math.cos(0.53 * row - 0.19 * column);
    const draw = (key / HASHES) * PLOTS_PER_HECTARE;
    const wooded = trees * grove * grove * 0.8;
    if (draw >= wooded + rocks) return false;
    const size = hash(key, 0, 0) / HASHES;
    prop.tree = draw < wooded;
    prop.radius = prop.tree ? 0.28 + 0.22 * size : 0.9 + 1.7 * size * size;
    prop.height = prop.tree ? 8 + 6 * size : 0.5 + 0.6 * prop.radius;
    prop.taper = prop.tree ? 0.3 : 0.62;
    prop.yaw = (TURN * hash(key, 1, 0)) / HASHES;
    const free = PLOT - 2 * prop.radius;
    prop.x = column * PLOT + prop.radius + (free * hash(key, 2, 0)) / HASHES;
    prop.z = row * PLOT + prop.radius + (free * hash(key, 3, 0)) / HASHES;
    const inside = Math.abs(prop.x) < this.half && Math.abs(prop.z) < this.half;
    return inside && prop.x * prop.x + prop.z * prop.z > (CLEARING.inner + prop.radius) ** 2;
  }
}

/** Metres by which a prop's foot is sunk, for each of its radius, so that it shows no gap on a slope. */
const SUNK = 0.4;

/** Writes the corners of a measured prop: for each side, the foot's and then the top's. */
export function outlineProp(prop: Prop, target: Float64Array): void {
  for (let k = 0; k < SIDES; k++) {
    const x = prop.radius * Math.sin(prop.yaw + (TURN * k) / SIDES);
    const z = prop.radius * Math.cos(prop.yaw + (TURN * k) / SIDES);
    const top = prop.taper * (1 + 0.2 * Math.sin(5 * prop.yaw + 2.3 * k));
    target[6 * k] = prop.x + x;
    target[6 * k + 1] = prop.y - SUNK * prop.radius;
    target[6 * k + 2] = prop.z + z;
    target[6 * k + 3] = prop.x + x * top;
    target[6 * k + 4] = prop.y + prop.height + 0.22 * x * top;
    target[6 * k + 5] = prop.z + z * top;
  }
}

/** The triangles between those corners, wound outward. */
export const PROP_TRIANGLES: readonly number[] = Array.from({ length: SIDES }, (_, k) => {
  const [foot, next] = [2 * k, 2 * ((k + 1) % SIDES)];
  const lid = k > 0 && k < SIDES - 1 ? [1, foot + 1, next + 1] : [];
  return [foot, next, next + 1, foot, next + 1, foot + 1, ...lid];
}).flat();
