import { DODGE_ROLL, ROLL_LEG_LENGTH, ROLL_TRACK } from '../../movement/root-motion/dodge-roll.js';
import {
  type RootTrack,
  RootTransform,
  sampleRoot,
  scaleTrack,
} from '../../movement/root-motion/root-track.js';
import type { Clip } from '../../rig/clip.js';
import { travelOf } from '../../rig/clip-edits.js';
import { fromOrigin, rootOf, withoutRoot } from '../../rig/root-extraction.js';
import type { Motion } from '../blend-set/blend-set.js';

/** Leg lengths of travel below which a roll was made in place. */
const IN_PLACE = 0.3;

/** A clip in two parts: what the step moves the body by, and the pose that is left. */
export interface RootMotionClip {
  /** At the size of the clip's performer. */
  readonly track: RootTrack;
  readonly inPlace: Clip;
}

const split = new WeakMap<Motion['action'], RootMotionClip>();

export function splitRootMotion({ name, action }: Motion): RootMotionClip {
  if (!split.has(action)) {
    const clip = fromOrigin(action.clip, action.recorded);
    const { duration, legLength } = clip;
    // Our roll is made in place, and a user's that is too takes the same way over the ground.
    const borrows = name === DODGE_ROLL && travelOf(clip).length() < IN_PLACE * legLength;
    const { root } = borrows
      ? scaleTrack(ROLL_TRACK, sizeOf(legLength, ROLL_LEG_LENGTH))
      : { root: rootOf(clip) };
    const track = {
      duration: borrows && Math.abs(duration - ROLL_TRACK.duration) < 1e-6 ? ROLL_TRACK.duration : duration,
      root,
    };
    const inPlace = borrows
      ? clip
      : withoutRoot(clip, (time) => sampleRoot(track, time, new RootTransform()));
    split.set(action, { track, inPlace });
  }
  return split.get(action) as RootMotionClip;
}

/** How many times as long some legs are as others. A file's rounding is no difference. */
export function sizeOf(legLength: number, other: number): number {
  return Math.abs(legLength / other - 1) < 1e-5 ? 1 : legLength / other;
}
