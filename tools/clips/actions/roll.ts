// A dive into a roll over the right shoulder, and up into a stride. It is made in place, over the library's own
// track. Times are in seconds.
import { MathUtils } from 'three';
import { DODGE_ROLL, ROLL_TRACK, rollDistanceAt } from '../../../src/movement/root-motion/dodge-roll.js';
import type { Clip } from '../clip.js';
import { type FootTarget, footOnGround } from '../posing/foot.js';
import { centreOfMass, clearanceOf } from '../posing/grounding.js';
import { plant } from '../posing/leg-ik.js';
import { edit, mix, nudge, type Pose, type PoseEdit, type Side } from '../posing/pose.js';
import { type FootKey, footInAir, stepFoot } from '../posing/step.js';
import { type Key, keyed } from '../posing/timing.js';
import { STAND } from './stand.js';

const { smoothstep } = MathUtils;
const { duration: DURATION } = ROLL_TRACK;

const LOOSE = edit(STAND, { head: { steady: 0 }, legs: { out: 7, turnout: 6, splay: 0, evert: 0, toes: 0 } });
const at = (time: number, change: PoseEdit): Key => [time, edit(LOOSE, change)];

const BODY = keyed([
  at(0, {
    hips: { y: 0.9, bend: 14 },
    spine: { bend: 8 },
    head: { bend: -12 },
    arms: { swing: 15, elbow: 55, out: 14 },
    leftLeg: { flex: 40, knee: 52, point: 4 },
    rightLeg: { flex: 16, knee: 48, point: 6 },
  }),
  at(0.14, {
    hips: { y: 0.86, z: -0.16, bend: 55 },
    spine: { bend: 20, turn: 6 },
    head: { bend: -12 },
    arms: { swing: 105, elbow: 40, out: 16, pronate: 55, wrist: -20, grip: 0.1 },
    leftLeg: { flex: 58, knee: 72, point: 22 },
    rightLeg: { flex: 40, knee: 60, point: 30 },
  }),
  at(0.27, {
    hips: { y: 0.83, z: -0.15, bend: 112 },
    spine: { bend: 38, turn: 16 },
    head: { bend: 26, turn: 14 },
    arms: { swing: 122, elbow: 92, out: 22, inward: 22, pronate: 70, wrist: -45, grip: 0.1 },
    leftLeg: { flex: 66, knee: 52, point: 32 },
    rightLeg: { flex: 50, knee: 54, point: 35 },
  }),
  at(0.38, {
    hips: { y: 0.6, bend: 178 },
    spine: { bend: 52, turn: 16 },
    head: { bend: 52, turn: 22, tilt: 14 },
    arms: { swing: 105, elbow: 112, out: 30, inward: 22, pronate: 60, wrist: -25, grip: 0.3 },
    leftLeg: { flex: 76, knee: 62, point: 30 },
    rightLeg: { flex: 62, knee: 68, point: 32 },
  }),
  at(0.5, {
    hips: { y: 0.25, bend: 250 },
    spine: { bend: 52, turn: 6 },
    head: { bend: 42, turn: 10 },
    arms: { swing: 62, elbow: 96, out: 28, inward: 14, grip: 0.6 },
    leftLeg: { flex: 96, knee: 104, point: 14 },
    rightLeg: { flex: 90, knee: 116, point: 18 },
  }),
  at(0.61, {
    hips: { y: 0.17, z: -0.16, bend: 316 },
    spine: { bend: 40 },
    head: { bend: 10 },
    arms: { swing: 72, elbow: 52, out: 24, grip: 0.5 },
    leftLeg: { flex: 98, knee: 118, point: -4 },
    rightLeg: { flex: 88, knee: 132, point: 0 },
  }),
  at(0.73, {
    hips: { y: 0.46, z: -0.1, bend: 366 },
    spine: { bend: 28 },
    head: { bend: -20 },
    arms: { swing: 62, elbow: 48, out: 22, grip: 0.5 },
    leftArm: { swing: 44 },
  }),
  at(0.88, {
    hips: { y: 0.75, z: -0.05, bend: 381, turn: 0 },
    spine: { bend: 14, turn: -6 },
    head: { bend: -24 },
    arms: { elbow: 62, out: 16, grip: 0.5 },
    leftArm: { swing: 32 },
    rightArm: { swing: 6 },
  }),
  at(DURATION, {
    hips: { y: 0.935, bend: 366 },
    spine: { bend: 3, turn: -5 },
    head: { bend: -7 },
    arms: { elbow: 34, out: 11, grip: 0.4 },
    leftArm: { swing: 12 },
    rightArm: { swing: -14 },
  }),
]);

/** When the feet come down again, and where each then is. */
const FEET_DOWN = 0.67;
const LANDED = { left: 0.34, right: 0.24 };
/** When the right foot leaves for the first stride. */
const STRIDE = 0.79;

function plantedFoot(side: Side, time: number): FootTarget {
  const z = LANDED[side] + rollDistanceAt(FEET_DOWN) - rollDistanceAt(time);
  const pitch = (side === 'left' ? 22 : 42) * smoothstep(-z, side === 'left' ? 0.05 : -0.12, 0.3);
  return footOnGround(side === 'left' ? 0.115 : -0.115, z, side === 'left' ? 7 : -7, pitch);
}

const FIRST_STRIDE: FootKey[] = [
  [STRIDE, plantedFoot('right', STRIDE)],
  [0.9, footInAir(-0.11, 0.2, -0.06, 32, 6)],
  [1, footInAir(-0.1, 0.14, 0.17, 2)],
  [DURATION, footOnGround(-0.1, 0.19, -6, -6)],
];

/** Seconds to either side over which the ground's say is averaged, with the weight of each. A body has mass. */
const EASING = [-3, -2, -1, 0, 1, 2, 3].map((i) => [0.018 * i, (4 - Math.abs(i)) / 16]);

/** Off its feet it rests on whatever is lowest. In the dive it is only kept above the ground. */
function liftAt(time: number): number {
  const lack = -clearanceOf(BODY(MathUtils.clamp(time, 0, DURATION)));
  return (1 - smoothstep(time, 0.56, 0.68)) * (lack > 0 ? lack : lack * smoothstep(time, 0.26, 0.36));
}

function roll(phase: number): Pose {
  const time = phase * DURATION;
  const keys = BODY(time);
  // It turns about a centre of mass that keeps to the track.
  const rolling = smoothstep(time, 0.16, 0.32) * (1 - smoothstep(time, 0.56, 0.68));
  const y = EASING.reduce((sum, [later, weight]) => sum + weight * liftAt(time + later), 0);
  const body = nudge(keys, { hips: { y, z: -rolling * centreOfMass(keys).z } });
  const landed = smoothstep(time, 0.58, FEET_DOWN);
  if (landed === 0) return body;
  const footOf = (side: Side): FootTarget =>
    side === 'right' && time > STRIDE
      ? stepFoot(FIRST_STRIDE, time, body.hips, side)
      : plantedFoot(side, Math.max(FEET_DOWN, time));
  return mix(body, plant(body, footOf), () => landed);
}

export const ROLL: Clip = {
  name: DODGE_ROLL,
  duration: DURATION,
  rate: 90,
  motion: roll,
};
