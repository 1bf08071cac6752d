import type { Vector3 } from 'three';

export interface TrackPoint {
  /** Seconds. Never earlier than the point before. */
  t: number;
  /** Metres. */
  position: Vector3;
  /** Radians, where the file has a rotation. */
  yaw?: number;
}

/** A path from a user's file. */
export interface Track {
  points: TrackPoint[];
  /** What was assumed or left out in reading it. */
  notes: string[];
}
