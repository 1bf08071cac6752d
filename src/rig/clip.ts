import { Quaternion, Vector3 } from 'three';
import { BONES, HIPS } from './bones.js';

/** A motion in the space of a `Pose`, sampled evenly. It belongs to no avatar, so all of them can share it. */
export interface Clip {
  /** Seconds. A single pose has 0. */
  readonly duration: number;
  /** The first is at 0 and the last at `duration`. */
  readonly frames: number;
  /** For each frame, a quaternion for each bone. Each is on the same side of the sphere as the one before. */
  readonly rotations: Float32Array;
  /** For each frame, the position of the hips in metres. */
  readonly hips: Float32Array;
  /** Where the performer's hips are in the T-pose, and the length of its thigh and shin together. */
  readonly restHips: Vector3;
  readonly legLength: number;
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
  const { duration, frames, restHips, legLength } = clip;
  return { duration, frames, rotations, hips, restHips, legLength };
}
