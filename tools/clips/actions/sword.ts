// A one-handed sword, whose blade leaves the right fist on the thumb's side. Times are in seconds.
import { MathUtils } from 'three';
import type { Clip } from '../clip.js';
import { type FootTarget, footOnGround } from '../posing/foot.js';
import { plant } from '../posing/leg-ik.js';
import { edit, nudge, type Pose, type PoseEdit, type Side } from '../posing/pose.js';
import { type Key, keyed, tabled, wave } from '../posing/timing.js';
import { STAND, standingFoot } from './stand.js';

const { lerp, smoothstep } = MathUtils;

const GUARD = edit(STAND, {
  spine: { bend: 5, turn: 10 },
  head: { bend: 3 },
  leftArm: { swing: -4, out: 18, inward: 18, elbow: 58, grip: 0.6 },
  rightArm: { swing: 16, out: 17, inward: -4, elbow: 66, pronate: 4, wrist: -4, cock: -22, grip: 0.95 },
});

function guard(phase: number): Pose {
  const breath = (lag: number): number => wave(phase, 0.1 + lag);
  return nudge(GUARD, {
    spine: { bend: -1.2 * breath(0) },
    arms: { shrug: 1.5 * breath(0.02) },
    rightArm: { elbow: 2 * breath(0.08), cock: 2 * breath(0.16) },
  });
}

const DURATION = 1.05;
/** Metres that a blow steps in by. */
const LUNGE = 0.7;
/** Seconds, and the hips' metres ahead and up. */
const HIPS = [
  [0, 0, STAND.hips.y],
  [0.14, 0.03, 0.94],
  [0.26, 0.21, 0.905],
  [0.4, 0.45, 0.845],
  [0.56, 0.55, 0.85],
  [0.76, 0.67, 0.935],
  [DURATION, LUNGE, STAND.hips.y - 0.005],
];
/** When the leading foot and the following one leave the ground, and come down. */
const STEPS = { leading: [0.1, 0.36], following: [0.54, 0.82] };

function footAt(side: Side, leads: boolean, time: number): FootTarget {
  const { ankle, turn } = standingFoot(side);
  const [from, to] = leads ? STEPS.leading : STEPS.following;
  const swing = MathUtils.clamp((time - from) / (to - from), 0, 1);
  const heel = leads ? 10 * smoothstep(time, 0.03, from) : 38 * smoothstep(time, 0.22, from);
  const pitch = lerp(heel, -10, smoothstep(swing, 0.1, 0.9)) * (1 - smoothstep(time, to, to + 0.07));
  const foot = footOnGround(ankle.x, ankle.z + LUNGE * smoothstep(swing, 0, 1), turn, pitch);
  foot.ankle.y += 0.06 * Math.sin(Math.PI * swing) ** 1.3;
  return foot;
}

/** A blow that steps in on one foot. `keys` are its wind-up, its hit, its follow-through and its recovery. */
function blow(name: string, leading: Side, keys: readonly PoseEdit[]): Clip {
  const times = [0.24, 0.4, 0.54, 0.74];
  const body = keyed([
    [0, GUARD],
    ...keys.map((key, i): Key => [times[i], edit(GUARD, key)]),
    [DURATION, GUARD],
  ]);
  const motion = (phase: number): Pose => {
    const time = phase * DURATION;
    const [z, y] = tabled(HIPS, time);
    return plant(edit(body(time), { hips: { y: Math.min(y, STAND.hips.y), z } }), (side) =>
      footAt(side, side === leading, time),
    );
  };
  const windows = { warp: [0.08, 0.4], combo: [0.5, 0.9] };
  return {
    name,
    duration: DURATION,
    rate: 60,
    action: { rootMotion: true, fadeIn: 0.3, notifies: { hit: 0.4 }, windows },
    motion,
  };
}

export const SWORD_CLIPS: Clip[] = [
  { name: 'sword-guard', duration: 3, rate: 8, loop: true, motion: guard },
  blow('sword-slash', 'right', [
    {
      hips: { bend: 2, turn: -10 },
      spine: { bend: -5, turn: -26, tilt: 4 },
      leftArm: { swing: 38, elbow: 70 },
      rightArm: { swing: 102, out: 42, inward: -8, elbow: 92, cock: 8, shrug: 4 },
    },
    {
      hips: { bend: 11, turn: 14 },
      spine: { bend: 8, turn: 12, tilt: -4 },
      leftArm: { swing: -8, out: 24, elbow: 84 },
      rightArm: { swing: 92, out: 26, inward: 22, elbow: 20, pronate: -22, cock: -36 },
    },
    {
      hips: { bend: 14, turn: 18 },
      spine: { bend: 15, turn: 28, tilt: -2 },
      leftArm: { swing: -24, out: 28, elbow: 72 },
      rightArm: { swing: 56, out: 2, inward: 34, elbow: 16, pronate: -20, cock: -44 },
    },
    {
      hips: { bend: 8, turn: 10 },
      spine: { bend: 10, turn: 20 },
      rightArm: { swing: 36, out: 8, inward: 18, elbow: 40, cock: -36 },
    },
  ]),
  blow('sword-backslash', 'left', [
    {
      hips: { bend: 6, turn: 12 },
      spine: { bend: 6, turn: 32 },
      leftArm: { swing: -18, out: 24, elbow: 60 },
      rightArm: { swing: 72, out: 2, inward: 62, elbow: 88, pronate: 20, cock: 4 },
    },
    {
      hips: { bend: 10, turn: -6 },
      spine: { bend: 6, turn: -2 },
      leftArm: { swing: -10, out: 36, elbow: 52 },
      rightArm: { swing: 90, out: 22, inward: 66, elbow: 22, pronate: 18, cock: -34 },
    },
    {
      hips: { bend: 9, turn: -14 },
      spine: { bend: 2, turn: -22 },
      leftArm: { swing: 10, out: 38, elbow: 48 },
      rightArm: { swing: 78, out: 62, inward: 56, elbow: 14, pronate: 14, cock: -42 },
    },
    {
      hips: { bend: 5, turn: -8 },
      spine: { bend: 3, turn: -8 },
      rightArm: { swing: 42, out: 40, inward: 24, elbow: 38, cock: -34 },
    },
  ]),
];
