import type { LandscapeOptions } from '../world/terrain.js';

export type Triple = [x: number, y: number, z: number];

export interface Box {
  center: readonly number[];
  size: readonly number[];
  /** Euler XYZ, in degrees. */
  rotation?: readonly number[];
  /** Only the studio reads it. */
  color?: string;
  /** With false it is never vaulted or mantled. */
  climbable?: boolean;
}

export interface MovingBox extends Box {
  /** It goes this far at a steady speed, and back again. */
  travel?: readonly number[];
  /** Seconds for the way there and back. The default is 8. */
  period?: number;
  /** Degrees a second about the vertical. */
  spin?: number;
}

export interface LevelLadder {
  /** Its foot, on the wall's face. */
  position: readonly number[];
  /** Degrees: the way that a climber faces. */
  yaw?: number;
  height: number;
  /** Metres between rungs. The default is 0.3. */
  spacing?: number;
  /** The place in `platforms` of the one that carries it. */
  platform?: number;
}

export interface Level {
  ladders?: readonly LevelLadder[];
  platforms?: readonly MovingBox[];
  boxes?: readonly Box[];
  water?: readonly Pick<Box, 'center' | 'size'>[];
  /** Hills, trees and rocks, beside any boxes. */
  terrain?: LandscapeOptions | null;
}
