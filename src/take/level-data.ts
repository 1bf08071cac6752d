import type { LandscapeOptions } from '../world/terrain.js';

export type Triple = [x: number, y: number, z: number];

export interface Box {
  center: readonly number[];
  size: readonly number[];
  /** Euler XYZ, in degrees. */
  rotation?: readonly number[];
  /** Only the studio reads it. */
  color?: string;
}

export interface MovingBox extends Box {
  /** It goes this far at a steady speed, and back again. */
  travel?: readonly number[];
  /** Seconds for the way there and back. The default is 8. */
  period?: number;
  /** Degrees a second about the vertical. */
  spin?: number;
}

export interface Level {
  platforms?: readonly MovingBox[];
  boxes?: readonly Box[];
  water?: readonly Pick<Box, 'center' | 'size'>[];
  /** Hills, trees and rocks, beside any boxes. */
  terrain?: LandscapeOptions | null;
}
