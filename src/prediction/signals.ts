import type { Vector3 } from 'three';
import type { Mode, Surface } from '../movement/body.js';

/** What the history alone tells. Angles are radians; left and up are positive. */
export interface PathSignals {
  /** The stabilised yaw: 0 faces +Z, and positive turns toward +X. */
  facing: number;
  /** The direction of travel, relative to the facing. */
  moveAngle: number;
  /** The sideways balance angle: atan(lateral acceleration / g) in a steady turn. */
  lean: number;
  /** The balance angle of speeding up (positive) or slowing down. */
  forwardLean: number;
  /** Of the filtered path. */
  pitch: number;
  /** Of the filtered path, in radians a second. */
  yawRate: number;
}

export interface Landing {
  /** Seconds from now. */
  time: number;
  /** The character's position at contact. */
  readonly point: Vector3;
  readonly normal: Vector3;
  surface: Surface;
  /** Metres from the flight's highest point down to the contact. */
  fallen: number;
  /** m/s at which it will meet the surface, along the normal. */
  speed: number;
}

export interface Stop {
  /** Seconds from now. */
  time: number;
  readonly point: Vector3;
}

/** All that the animation is told, for one instant. The objects are reused: copy what you keep. */
export interface Signals extends Readonly<PathSignals> {
  /** Seconds since the start. */
  readonly time: number;
  readonly mode: Mode;
  /** The point between the soles, in metres. */
  readonly position: Vector3;
  readonly velocity: Vector3;
  /** Metres below this flight's highest point. */
  readonly fallen: number;
  /** The end of this flight if the input holds; null on the ground, or with nothing below for 5 s. */
  readonly landing: Readonly<Landing> | null;
  /** Where it would rest if the stick were released now; null in the air, or if it would leave the ground. */
  readonly stop: Readonly<Stop> | null;
}

export function createPathSignals(): PathSignals {
  return { facing: 0, moveAngle: 0, lean: 0, forwardLean: 0, pitch: 0, yawRate: 0 };
}
