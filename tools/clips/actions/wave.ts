import { MathUtils } from 'three';
import type { Clip } from '../clip.js';
import { plant } from '../posing/leg-ik.js';
import { edit, mix, nudge, type Pose } from '../posing/pose.js';
import { wave } from '../posing/timing.js';
import { STAND, standingFoot } from './stand.js';

const { smoothstep } = MathUtils;

const GREET = edit(STAND, {
  hips: { x: 0.03, y: 0.97, z: 0.008, turn: -3, tilt: -2 },
  spine: { bend: -3, turn: -3, tilt: 6 },
  head: { bend: -4, turn: -2, tilt: -6 },
  leftArm: { swing: -6, out: 13, elbow: 23 },
  rightArm: {
    swing: 42,
    out: 52,
    inward: -40,
    elbow: 104,
    pronate: 30,
    wrist: -12,
    cock: 0,
    grip: 0.04,
    shrug: 4,
  },
});

/** The phases between which a part takes up the greeting, then those between which it lets go. */
const TIMING: Partial<Record<keyof Pose, number[]>> = {
  head: [0, 0.2, 0.74, 1],
  rightArm: [0.02, 0.26, 0.7, 0.98],
};

/** Swings of the forearm in the length of the clip. */
const BEATS = 4.6;

function greeting(phase: number): Pose {
  const held = ([rise, up, fall, down]: number[]): number =>
    smoothstep(phase, rise, up) * (1 - smoothstep(phase, fall, down));
  const beat = (lag: number): number => held([0.14, 0.28, 0.64, 0.8]) * wave(phase - lag, 0.39, BEATS);
  const body = mix(STAND, GREET, (part: keyof Pose): number => held(TIMING[part] ?? [0, 0.32, 0.66, 1]));
  // The elbow folds first and unfolds last, so that the hand travels close to the body.
  const rising = held([0, 0.12, 0.12, 0.27]);
  const falling = held([0.68, 0.83, 0.83, 1]);
  const waving = nudge(body, {
    spine: { tilt: -0.7 * beat(0.02) },
    rightArm: {
      out: 3 * beat(-0.02),
      inward: 7 * beat(0),
      elbow: 17 * beat(0) + 32 * (rising + falling),
      cock: 15 * beat(0.035) - 4 * held([0.14, 0.28, 0.64, 0.8]),
      wrist: 18 * rising - 8 * falling,
    },
  });
  return plant(waving, standingFoot);
}

export const WAVE: Clip = { name: 'wave', duration: 1.8, motion: greeting };
