import { Quaternion, Vector3 } from 'three';
import { BONES, HIPS } from './bones.js';

/** The body that a clip was made on, in the T-pose, in metres. */
export interface SourceSkeleton {
  readonly restHips: Vector3;
  /** Thigh and shin together. */
  readonly legLength: number;
  /** Left, then right: each joint from the one above it. */
  readonly legs: readonly Readonly<Record<'hip' | 'thigh' | 'shin' | 'toe', Vector3>>[];
}

/** A motion in the space of a `Pose`, sampled evenly. It belongs to no avatar, so all of them can share it. */
export interface Clip extends SourceSkeleton {
  /** Seconds. A single pose has 0. */
  readonly duration: number;
  /** The first is at 0 and the last at `duration`. */
  readonly frames: number;
  /** For each frame, a quaternion for each bone. Each is on the same side of the sphere as the one before. */
  readonly rotations: Float32Array;
  /** For each frame, the position of the hips in metres. */
  readonly hips: Float32Array;
}

/** One frame of a clip, in a form that is easy to edit. For loading, not for play. */
export class Keyframe {
  readonly turns = BONES.map(() => new Quaternion());
  readonly hips = new Vector3();

  /** Becomes the clip's pose at a time. */
  sample({ duration, frames, rotations, hips }: Clip, time: number): this {
    const position = duration > 0 ? Math.min(1, Math.max(0, time / duration)) * (frames - 1) : 0;
    const frame = Math.floor(position);
    const next = Math.min(frame + 1, frames - 1);
    const [turn, place] = [new Quaternion(), new Vector3()];
    for (let bone = 0; bone < BONES.length; bone++) {
      turn.fromArray(rotations, 4 * (next * BONES.length + bone));
      this.turns[bone].fromArray(rotations, 4 * (frame * BONES.length + bone)).slerp(turn, position - frame);
    }
    this.hips.fromArray(hips, 3 * frame).lerp(place.fromArray(hips, 3 * next), position - frame);
    return this;
  }
}

/** Makes a clip from a function that poses each of its frames in turn. */
export function makeClip(
  { restHips, legLength, legs }: SourceSkeleton,
  duration: number,
  frames: number,
  pose: (frame: number, key: Keyframe) => void,
): Clip {
  const rotations = new Float32Array(4 * BONES.length * frames);
  const hips = new Float32Array(3 * frames);
  const [key, last] = [new Keyframe(), new Keyframe()];
  for (let frame = 0; frame < frames; frame++) {
    pose(frame, key);
    for (let bone = 0; bone < BONES.length; bone++) {
      const { x, y, z, w } = key.turns[bone];
      const side = key.turns[bone].dot(last.turns[bone]) < 0 ? -1 : 1;
      last.turns[bone].set(side * x, side * y, side * z, side * w).normalize();
      last.turns[bone].toArray(rotations, 4 * (frame * BONES.length + bone));
    }
    key.hips.toArray(hips, 3 * frame);
  }
  return { duration, frames, rotations, hips, restHips, legLength, legs };
}

/**
 * The difference of a clip from the first frame of `reference`. For the hips that is a rigid motion about
 * the origin, so a lean pivots on the ground whatever it is laid over and however much of it is used.
 */
export function differenceOf(clip: Clip, reference: Clip): Clip {
  const rotations = new Float32Array(clip.rotations.length);
  const hips = new Float32Array(clip.hips.length);
  const own = new Quaternion();
  const undo = new Quaternion();
  const position = new Vector3();
  const from = new Vector3();
  for (let frame = 0; frame < clip.frames; frame++) {
    for (let bone = 0; bone < BONES.length; bone++) {
      const at = 4 * (frame * BONES.length + bone);
      own.fromArray(clip.rotations, at);
      undo.fromArray(reference.rotations, 4 * bone).invert();
      if (bone === HIPS) {
        from.fromArray(reference.hips).applyQuaternion(own.multiply(undo));
        position
          .fromArray(clip.hips, 3 * frame)
          .sub(from)
          .toArray(hips, 3 * frame);
      } else {
        own.premultiply(undo);
      }
      if (own.w < 0) own.set(-own.x, -own.y, -own.z, -own.w);
      own.toArray(rotations, at);
    }
  }
  // Spelt out, since a spread would give it another hidden class, and make every sampling allocate.
  const { duration, frames, restHips, legLength, legs } = clip;
  return { duration, frames, rotations, hips, restHips, legLength, legs };
}
