import { Box3, Quaternion, Vector3 } from 'three';
import { type BvhRecording, parseBvh } from '../formats/bvh.js';
import { InputError } from '../settings/input-error.js';
import type { Track } from './track.js';

/** Metres from the toes to the top of an adult's skeleton. */
const ADULT = 1.6;

/** The path of the root joint. BVH has no unit: without a `scale`, it is judged by the skeleton's height. */
export function readBvhTrack(text: string, scale?: number): Track {
  return trackOf(parseBvh(text), scale);
}

export function trackOf(recording: BvhRecording, scale?: number): Track & { metres: number } {
  if (!recording.travels) throw new InputError('its root has no position channels, so it has no path');
  const metres = scale ?? guessScale(recording);
  const [positions, rotations] = recording.clip.tracks;
  const points = Array.from({ length: recording.frames }, (_, frame) => {
    const rotation = new Quaternion().fromArray(rotations.values as unknown as number[], 4 * frame);
    const ahead = new Vector3(0, 0, 1).applyQuaternion(rotation);
    return {
      t: frame * recording.frameTime,
      position: new Vector3().fromArray(positions.values, 3 * frame).multiplyScalar(metres),
      yaw: Math.atan2(ahead.x, ahead.z),
    };
  });
  const guessed = scale === undefined && metres !== 1;
  const note = `took a unit for ${metres} m, from the skeleton's height; pass --scale to set it`;
  return { points, metres, notes: guessed ? [note] : [] };
}

function guessScale({ skeleton }: BvhRecording): number {
  const joints = skeleton.bones.map((bone) => bone.getWorldPosition(new Vector3()));
  const height = new Box3().setFromPoints(joints).getSize(new Vector3()).y;
  if (height < 3) return 1;
  return height > 100 && height < 230 ? 0.01 : Number((ADULT / height).toPrecision(3));
}
