import { Vector3 } from 'three';
import { BONES, LEGS } from '../../rig/bones.js';
import type { Clip } from '../../rig/clip.js';
import { Pose } from '../../rig/pose.js';
import type { Build } from '../../rig/rig.js';
import type { Motion } from '../blend-set.js';
import { Leg } from './leg.js';
import { Sole } from './sole.js';

/** A foot's print in one frame of a clip, at the performer's size. */
export interface Print {
  readonly at: Vector3;
  readonly yaw: number;
}

/** For each foot, its print in each frame of a clip, on a body that is scaled to the clip's performer. */
export function printsOf(clip: Clip, build: Build): Print[][] {
  const scale = build.legs[0].length / clip.legLength;
  const pose = new Pose();
  const size = 4 * BONES.length;
  return LEGS.map((bones, side) => {
    const leg = new Leg(bones, build.legs[side]);
    const sole = new Sole(build.legs[side]);
    return Array.from({ length: clip.frames }, (_, frame) => {
      pose.rotations.set(clip.rotations.subarray(frame * size, (frame + 1) * size));
      pose.hips
        .fromArray(clip.hips, 3 * frame)
        .sub(clip.restHips)
        .multiplyScalar(scale)
        .add(build.hips);
      leg.locate(pose);
      sole.read(leg.ankle, leg.foot);
      return { at: sole.print.clone().divideScalar(scale), yaw: sole.yaw };
    });
  });
}

/** A foot that keeps less than this share of the ground's speed has left it. */
const SLIPS = 0.55;
/** Leg lengths above its lowest at which a foot is in the air, however it moves. */
const LIFTED = 0.035;

/** The share of a gait's cycle for which each foot is down. It travels at `angle` radians to its left. */
export function stanceShares({ clip, contacts, speed }: Motion, angle: number, build: Build): number[] {
  const cycle = clip.frames - 1;
  if (!contacts || cycle < 4) return [0.6, 0.6];
  const way = new Vector3(Math.sin(angle), 0, Math.cos(angle));
  const step = clip.duration / cycle;
  return printsOf(clip, build).map((prints, side) => {
    const first = Math.round(contacts[side] / step);
    const at = (frames: number): Vector3 => prints[(first + frames) % cycle].at;
    let frames = Math.ceil(0.08 * cycle);
    let lowest = Infinity;
    for (; frames < 0.75 * cycle; frames++) {
      lowest = Math.min(lowest, at(frames).y);
      const back = (at(frames).dot(way) - at(frames + 1).dot(way)) / step;
      if (back < SLIPS * speed || at(frames + 1).y > lowest + LIFTED * clip.legLength) break;
    }
    return Math.max(0.12, ((first + frames) * step - contacts[side]) / clip.duration);
  });
}

/**
 * The seconds of a start or a stop between which each foot is in the air. A start's feet leave and a stop's
 * arrive, so one end of each span is the clip's own.
 */
export function flightsOf(
  { clip, distance, arrival }: Motion,
  kind: 'start' | 'stop',
  build: Build,
): number[] {
  const step = clip.duration / Math.max(1, clip.frames - 1);
  const covered = (time: number): number =>
    kind === 'start' ? distance * (time / arrival) ** 2 : -distance * Math.max(0, 1 - time / arrival) ** 2;
  return printsOf(clip, build).map((prints) => {
    const order = prints.map((_, i) => (kind === 'start' ? i : prints.length - 1 - i));
    const world = (frame: number): Vector3 =>
      prints[frame].at.clone().setZ(prints[frame].at.z + covered(frame * step));
    const rest = world(order[0]);
    const leaves = order.find((frame) => {
      const { x, y, z } = world(frame).sub(rest);
      return y > LIFTED * clip.legLength || Math.hypot(x, z) > 0.08 * clip.legLength;
    });
    return (leaves ?? order[order.length - 1]) * step;
  });
}
