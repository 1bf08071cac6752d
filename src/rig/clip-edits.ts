import { Quaternion, Vector3 } from 'three';
import { HIPS, OPPOSITES } from './bones.js';
import { type Clip, Keyframe, makeClip, type SourceSkeleton } from './clip.js';

const UP = new Vector3(0, 1, 0);

/** The clip with each frame changed. `share` runs from 0 at its start to 1 at its end. */
export function editClip(
  clip: Clip,
  edit: (key: Keyframe, share: number) => void,
  performer: SourceSkeleton = clip,
): Clip {
  return makeClip(performer, clip.duration, clip.frames, (frame, key) => {
    const share = frame / Math.max(1, clip.frames - 1);
    edit(key.sample(clip, share * clip.duration), share);
  });
}

/** Left for right. */
export function mirrorClip(clip: Clip): Clip {
  const flip = ({ x, y, z }: Vector3): Vector3 => new Vector3(-x, y, z);
  const legs = clip.legs.toReversed().map(({ hip, thigh, shin, toe }) => {
    return { hip: flip(hip), thigh: flip(thigh), shin: flip(shin), toe: flip(toe) };
  });
  const mirror = ({ turns, hips }: Keyframe): void => {
    const mirrored = turns.map(({ x, y, z, w }) => new Quaternion(x, -y, -z, w));
    for (const [bone, turn] of turns.entries()) turn.copy(mirrored[OPPOSITES[bone]]);
    hips.x = -hips.x;
  };
  return editClip(clip, mirror, { restHips: flip(clip.restHips), legLength: clip.legLength, legs });
}

/** The part between two times, in seconds. */
export function trimClip(clip: Clip, from: number, to: number): Clip {
  const spans = to > from ? Math.max(1, Math.round(((to - from) / clip.duration) * (clip.frames - 1))) : 0;
  return makeClip(clip, to - from, spans + 1, (frame, key) =>
    key.sample(clip, from + (frame / Math.max(1, spans)) * (to - from)),
  );
}

/** The same motion on a performer with legs of another length. */
export function resizeClip(clip: Clip, legLength: number): Clip {
  const scale = legLength / clip.legLength;
  const sized = (vector: Vector3): Vector3 => vector.clone().multiplyScalar(scale);
  const { duration, frames, rotations } = clip;
  const hips = clip.hips.map((value) => value * scale);
  const legs = clip.legs.map(({ hip, thigh, shin, toe }) => {
    return { hip: sized(hip), thigh: sized(thigh), shin: sized(shin), toe: sized(toe) };
  });
  return { duration, frames, rotations, hips, restHips: sized(clip.restHips), legLength, legs };
}

/** Turned to the left by `yaw` radians, about the origin. */
export function turnClip(clip: Clip, yaw: number): Clip {
  const turn = new Quaternion().setFromAxisAngle(UP, yaw);
  return editClip(clip, ({ turns, hips }) => {
    turns[HIPS].premultiply(turn);
    hips.applyQuaternion(turn);
  });
}

/** The mean over a clip's frames of a point or a direction. */
export function meanOf(clip: Clip, read: (key: Keyframe) => Vector3): Vector3 {
  const sum = new Vector3();
  const key = new Keyframe();
  for (let frame = 0; frame < clip.frames; frame++)
    sum.add(read(key.sample(clip, (frame * clip.duration) / Math.max(1, clip.frames - 1))));
  return sum.divideScalar(clip.frames);
}

/** The yaw that the hips have on the whole. */
export function headingOf(clip: Clip): number {
  const left = meanOf(clip, ({ turns }) => new Vector3(1, 0, 0).applyQuaternion(turns[HIPS]));
  return Math.atan2(-left.z, left.x);
}

/** The metres that the hips cover over the ground, from the first frame to the last. */
export function travelOf({ hips }: Clip): Vector3 {
  return new Vector3(hips[hips.length - 3] - hips[0], 0, hips[hips.length - 1] - hips[2]);
}

/** Without its steady travel, and over the origin. The sway of the hips stays. */
export function inPlace(clip: Clip): Clip {
  const travel = travelOf(clip);
  const off = meanOf(clip, ({ hips }) => hips)
    .sub(clip.restHips)
    .setY(0);
  if (travel.length() < 0.02 * clip.legLength && off.length() < 0.4 * clip.legLength) return clip;
  return editClip(clip, ({ hips }, share) => hips.sub(off).addScaledVector(travel, 0.5 - share));
}

/** Made to end as it begins, by spreading the difference over its length. Its travel stays. */
export function closeLoop(clip: Clip): Clip {
  const [first, last] = [new Keyframe().sample(clip, 0), new Keyframe().sample(clip, clip.duration)];
  const gaps = last.turns.map((turn, bone) => turn.clone().invert().multiply(first.turns[bone]));
  const part = new Quaternion();
  return editClip(clip, ({ turns, hips }, share) => {
    // Each end goes half way, so that no frame is further than that from what was recorded.
    for (const [bone, turn] of turns.entries()) {
      part.identity().slerp(gaps[bone], Math.abs(share - 0.5));
      turn.multiply(share < 0.5 ? part.invert() : part);
    }
    hips.y += (first.hips.y - last.hips.y) * (share - 0.5);
  });
}
