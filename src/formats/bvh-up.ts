import { type Bone, Box3, type KeyframeTrack, Vector3 } from 'three';
import { worldPositionOf } from '../rig/skeleton.js';

/** Turns a recording that has Z up, as Blender's have, so that Y is. The root's positions are the first track. */
export function turnYUp(bones: readonly Bone[], tracks: readonly KeyframeTrack[]): void {
  if (!standsAlongZ(bones, tracks[0])) return;
  for (const { position } of bones) position.set(position.x, position.z, -position.y);
  // A quaternion's axis turns as a position does.
  for (const track of tracks) {
    const { values } = track;
    for (let i = 0; i < values.length; i += track.getValueSize())
      [values[i + 1], values[i + 2]] = [values[i + 2], -values[i + 1]];
  }
}

/** A long animal may lie along Z too, but its root doesn't stay a leg's length above z = 0. */
function standsAlongZ(bones: readonly Bone[], { values, times }: KeyframeTrack): boolean {
  const bounds = new Box3().setFromPoints(bones.map(worldPositionOf));
  const size = bounds.getSize(new Vector3());
  const legs = bones[0].position.z - bounds.min.z;
  const standing = times.filter((_, frame) => Math.abs(values[3 * frame + 2] - legs) < legs / 2);
  return size.z > 3 * size.y && standing.length > times.length / 2;
}
