import { Quaternion, Vector3 } from 'three';
import { DEGREE, TURN, wrapAngle } from '../math/angles.js';
import { BONES, HIPS } from './bones.js';
import type { Clip } from './clip.js';
import { editClip, turnClip } from './clip-edits.js';

/** Seconds: the width of the bell that smooths the hips into the root. Their sway stays in the pose. */
const SMOOTHING = { travel: 0.05, turn: 0.1 };
/** Leg lengths from the origin beyond which a clip was left somewhere in its scene. */
const ASTRAY = 0.4;
/** A turn this near to whole circles is a spin on the spot, which stays in the pose. */
const SPIN = 30 * DEGREE;
/** The upward part of the hips' own up below which they have no heading to speak of. */
const UPRIGHT = 0.2;
const UP = new Vector3(0, 1, 0);

/** x, z and yaw, for some instant of a clip. */
type RootAt = (time: number) => { x: number; z: number; yaw: number };

function hipsTurnOf({ rotations }: Clip, frame: number): Quaternion {
  return new Quaternion().fromArray(rotations, 4 * (frame * BONES.length + HIPS));
}

function headingAt(clip: Clip, frame: number): number {
  const left = new Vector3(1, 0, 0).applyQuaternion(hipsTurnOf(clip, frame));
  return Math.atan2(-left.z, left.x);
}

/** Begun over the origin. A `recorded` clip is also turned to begin facing +Z; any other was made facing its way. */
export function fromOrigin(source: Clip, recorded: boolean): Clip {
  const clip = recorded ? turnClip(source, -headingAt(source, 0)) : source;
  const off = new Vector3().fromArray(clip.hips).sub(clip.restHips).setY(0);
  return recorded || off.length() > ASTRAY * clip.legLength
    ? editClip(clip, ({ hips }) => hips.sub(off))
    : clip;
}

/** The ends are reflected through themselves, so that they stay where they are and keep their speed. */
function smoothed(values: readonly number[], width: number): number[] {
  const last = values.length - 1;
  const reach = Math.min(last, Math.ceil(3 * width));
  const at = (i: number): number =>
    i < 0 ? 2 * values[0] - values[-i] : i > last ? 2 * values[last] - values[2 * last - i] : values[i];
  return values.map((_, i) => {
    let [sum, total] = [0, 0];
    for (let k = -reach; k <= reach; k++) {
      const weight = Math.exp(-0.5 * (k / width) ** 2);
      sum += weight * at(i + k);
      total += weight;
    }
    return sum / total;
  });
}

/** The root's yaw in each frame. It makes only the turn that the clip ends with, so a blow's wind-up isn't one. */
function turnOf(clip: Clip, rate: number): number[] {
  const headings = [headingAt(clip, 0)];
  for (let frame = 1; frame < clip.frames; frame++)
    headings.push(headings[frame - 1] + wrapAngle(headingAt(clip, frame) - headings[frame - 1]));
  const stands = [0, clip.frames - 1].every(
    (frame) => UP.clone().applyQuaternion(hipsTurnOf(clip, frame)).y > UPRIGHT,
  );
  const whole = stands ? headings[clip.frames - 1] - headings[0] : 0;
  const turn = Math.abs(wrapAngle(whole)) < SPIN ? whole - TURN * Math.round(whole / TURN) : whole;
  const made = [0];
  for (const [i, heading] of smoothed(headings, SMOOTHING.turn * rate).entries()) {
    if (i > 0) made.push(made[i - 1] + Math.max(0, Math.sign(whole) * (heading - headings[i - 1])));
    headings[i] = heading;
  }
  return made.map((part) => (turn * part) / (made[clip.frames - 1] || 1));
}

/** The root's x, z and yaw in each frame, from where it begins. A clip keeps its root motion in its hips. */
export function rootOf(clip: Clip): number[] {
  if (clip.duration === 0) return [0, 0, 0];
  const rate = (clip.frames - 1) / clip.duration;
  const [x, z] = [0, 2].map((axis) =>
    smoothed(
      Array.from({ length: clip.frames }, (_, frame) => clip.hips[3 * frame + axis] - clip.hips[axis]),
      SMOOTHING.travel * rate,
    ),
  );
  return turnOf(clip, rate).flatMap((yaw, frame) => [x[frame] - x[0], z[frame] - z[0], yaw]);
}

/** The clip as it is seen from its moving root. */
export function withoutRoot(clip: Clip, rootAt: RootAt): Clip {
  const undo = new Quaternion();
  return editClip(clip, ({ turns, hips }, share) => {
    const { x, z, yaw } = rootAt(share * clip.duration);
    hips.x -= x;
    hips.z -= z;
    hips.applyQuaternion(undo.setFromAxisAngle(UP, -yaw));
    turns[HIPS].premultiply(undo);
  });
}
