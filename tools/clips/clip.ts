import type { ActionSettings } from '../../src/animation/actions/action-settings.js';
import { mirror, type Pose } from './posing/pose.js';
import type { Motion } from './posing/timing.js';

export interface Clip {
  name: string;
  /** Seconds; 0 for a single pose. */
  duration: number;
  motion: Motion;
  /** The least number of keys a second; 30 unless given. */
  rate?: number;
  loop?: boolean;
  /** The pose that this clip is a difference from. */
  additive?: string;
  /** Of a gait: metres per second, and degrees to the left of its facing. */
  travel?: { speed: number; angle: number };
  /** Of a start or stop: the metres that the origin covers as its speed changes, and the seconds that takes. */
  matched?: { distance: number; arrival: number };
  /** Of an action: how it plays, and its notifies and windows. */
  action?: ActionSettings;
}

export function additivePose(name: string, pose: Pose): Clip {
  return { name, duration: 0, motion: () => pose, additive: 'stand' };
}

/** A clip named for the left, and its mirror image named for the right. */
export function bothSides(left: Clip): Clip[] {
  const { travel } = left;
  // Mirroring exchanges the feet, and a gait must still start on its left.
  const shift = travel ? 0.5 : 0;
  const right: Clip = {
    ...left,
    name: left.name.replace('left', 'right'),
    motion: (phase: number): Pose => mirror(left.motion(phase + shift)),
    travel: travel && { speed: travel.speed, angle: -travel.angle },
  };
  return [left, right];
}
