import { DEGREE } from '../math/angles.js';
import type { Box, Level } from './level-data.js';

const GRASS = '#66788c';
const STONE = '#aab4c0';
const SAND = '#c9b78f';
const ORANGE = '#f08a3c';
const TEAL = '#4f9e9a';
const RED = '#b8605a';

/** Height of the lake's surface. The playground stands on a cliff above it. */
const LAKE = -18;

function block(
  x: number,
  z: number,
  width: number,
  depth: number,
  height: number,
  color: string,
  base = 0,
): Box {
  return { center: [x, base + height / 2, z], size: [width, height, depth], color };
}

/** A slab whose top runs from one point to another, along x or along z. */
function ramp(from: number[], to: number[], width: number, color: string, thickness = 0.4): Box {
  const alongX = from[2] === to[2];
  const axis = alongX ? 0 : 2;
  const slope = Math.atan((to[1] - from[1]) / (to[axis] - from[axis]));
  const length = Math.hypot(to[axis] - from[axis], to[1] - from[1]);
  const center = from.map((value, i) => (value + to[i]) / 2);
  center[axis] += (Math.sin(slope) * thickness) / 2;
  center[1] -= (Math.cos(slope) * thickness) / 2;
  return alongX
    ? { center, size: [length, thickness, width], rotation: [0, 0, slope / DEGREE], color }
    : { center, size: [width, thickness, length], rotation: [-slope / DEGREE, 0, 0], color };
}

export const PLAYGROUND: Level = {
  boxes: [
    block(10, 30, 68, 110, 26, GRASS, -26),
    // The slalom.
    ...[7, 13.5, 20, 26.5].map((z) => block(0, z, 0.1, 0.1, 1.1, ORANGE)),
    // A ramp to a tower of 4 m, and on to one of 8 m.
    ramp([0, 0, 36], [0, 4, 47], 3, TEAL),
    block(0, 49, 4, 4, 4, STONE),
    ramp([-2, 4, 49], [-11, 8, 49], 2.5, TEAL),
    block(-13, 49, 4, 4, 8, STONE),
    // Stairs to a terrace, and blocks to jump up.
    ...Array.from({ length: 10 }, (_, i) => block(12, 44.84 - 0.32 * i, 3, 0.32, 0.17 * (i + 1), STONE)),
    block(12, 38.8, 5, 6, 1.7, STONE),
    ...[0.8, 1.6, 2.4].map((height, i) => block(20, 22 + 3 * i, 3, 3, height, STONE)),
    // Slopes of 15°, 25° and 40°, and one of 70° that can't be stood on.
    ...[15, 25, 40, 70].flatMap((angle, i) => [
      ramp(
        [-9 - 3.2 * i, 0, 22 - 2.5 / Math.tan(angle * DEGREE)],
        [-9 - 3.2 * i, 2.5, 22],
        3.2,
        angle > 50 ? RED : TEAL,
      ),
      block(-9 - 3.2 * i, 23.5, 3.2, 3, 2.5, STONE),
    ]),
    // Walls that make a corner.
    block(14, 2, 10, 0.5, 2.6, STONE),
    block(19.25, 5.75, 0.5, 8, 2.6, STONE),
    // The lake's bed, its beach, and the long way back up.
    block(-72, 30, 96, 110, 1, SAND, -26),
    ramp([-84, -25, 30], [-120, LAKE + 1, 30], 110, SAND, 1),
    block(-135, 30, 30, 110, 9, SAND, -26),
    ramp([-120, LAKE + 1, 82], [-24, 0, 82], 6, STONE, 1),
  ],
  platforms: [
    { ...block(28, 8, 5, 5, 0.25, ORANGE), spin: 45 },
    { ...block(30, 22, 3, 3, 0.25, ORANGE), travel: [0, 0, 14], period: 12 },
    { ...block(23.5, 28, 3, 3, 0.25, ORANGE), travel: [0, 2.15, 0], period: 6 },
  ],
  water: [{ center: [-72, LAKE - 3.5, 30], size: [96, 7, 110] }],
};
