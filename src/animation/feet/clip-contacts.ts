import { Vector3 } from 'three';
import { BONES, LEGS } from '../../rig/bones.js';
import type { Clip } from '../../rig/clip.js';
import { Pose } from '../../rig/pose.js';
import type { Proportions } from '../../rig/rig.js';
import type { Motion } from '../blend-set/blend-set.js';
import { Sole } from './sole.js';
import { TwoBoneIk } from './two-bone-ik.js';

/** A foot's print in one frame of a clip, at the performer's size. */
interface Footprint {
  /** y is the lift. */
  readonly position: Vector3;
  readonly yaw: number;
}

/** For each foot, its print in each frame of a clip, on a body that is scaled to the clip's performer. */
export function footprintsOf(clip: Clip, proportions: Proportions): Footprint[][] {
  const scale = proportions.legs[0].length / clip.legLength;
  const pose = new Pose();
  const size = 4 * BONES.length;
  return LEGS.map((bones, side) => {
    const leg = new TwoBoneIk(bones, proportions.legs[side]);
    const sole = new Sole(proportions.legs[side]);
    return Array.from({ length: clip.frames }, (_, frame) => {
      pose.rotations.set(clip.rotations.subarray(frame * size, (frame + 1) * size));
      pose.hips
        .fromArray(clip.hips, 3 * frame)
        .sub(clip.restHips)
        .multiplyScalar(scale)
        .add(proportions.hips);
      leg.locate(pose);
      sole.read(leg.ankle, leg.foot);
      return { position: sole.print.clone().divideScalar(scale), yaw: sole.yaw };
    });
  });
}

/** A foot that keeps less than this share of the ground's speed has left it. */
const SLIPS = 0.55;
/** Leg lengths above its lowest at which a foot is in the air, however it moves. */
const LIFTED = 0.035;
/** Leg lengths along the ground after which a foot has left its standing place. */
const MOVED = 0.08;
/** Shares of a cycle that a foot is down for: where the search begins and ends, the least, and when it can't be told. */
const STANCE = { from: 0.08, to: 0.75, least: 0.12, unknown: 0.6 };

/** The share of a gait's cycle for which each foot is down. It travels at `angle` radians to its left. */
export function stanceShares(
  { clip, contacts, speed }: Motion,
  angle: number,
  proportions: Proportions,
): number[] {
  const cycle = clip.frames - 1;
  if (!contacts || cycle < 4) return [STANCE.unknown, STANCE.unknown];
  const way = new Vector3(Math.sin(angle), 0, Math.cos(angle));
  const step = clip.duration / cycle;
  return footprintsOf(clip, proportions).map((prints, side) => {
    const first = Math.round(contacts[side] / step);
    const at = (frames: number): Vector3 => prints[(first + frames) % cycle].position;
    let frames = Math.ceil(STANCE.from * cycle);
    let lowest = Infinity;
    for (; frames < STANCE.to * cycle; frames++) {
      lowest = Math.min(lowest, at(frames).y);
      const back = (at(frames).dot(way) - at(frames + 1).dot(way)) / step;
      if (back < SLIPS * speed || at(frames + 1).y > lowest + LIFTED * clip.legLength) break;
    }
    return Math.max(STANCE.least, ((first + frames) * step - contacts[side]) / clip.duration);
  });
}

/**
 * The seconds of a start or a stop between which each foot is in the air. A start's feet leave and a stop's
 * arrive, so one end of each span is the clip's own.
 */
export function swingTimesOf(
  { clip, distance, arrival }: Motion,
  kind: 'start' | 'stop',
  proportions: Proportions,
): number[] {
  const step = clip.duration / Math.max(1, clip.frames - 1);
  const covered = (time: number): number =>
    kind === 'start' ? distance * (time / arrival) ** 2 : -distance * Math.max(0, 1 - time / arrival) ** 2;
  return footprintsOf(clip, proportions).map((prints) => {
    const order = prints.map((_, i) => (kind === 'start' ? i : prints.length - 1 - i));
    const world = (frame: number): Vector3 =>
      prints[frame].position.clone().setZ(prints[frame].position.z + covered(frame * step));
    const rest = world(order[0]);
    const leaves = order.find((frame) => {
      const { x, y, z } = world(frame).sub(rest);
      return y > LIFTED * clip.legLength || Math.hypot(x, z) > MOVED * clip.legLength;
    });
    return (leaves ?? order[order.length - 1]) * step;
  });
}
