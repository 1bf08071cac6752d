import { MathUtils } from 'three';
import { STAND, standingFoot } from '../actions/stand.js';
import type { Clip } from '../clip.js';
import { plant } from '../posing/leg-ik.js';
import { edit, mix, nudge, type Pose } from '../posing/pose.js';
import { wave } from '../posing/timing.js';

const { smoothstep } = MathUtils;

/** Rises between the first two phases, and falls between the last two. */
function held(phase: number, ...[rise, up, fall, down]: number[]): number {
  return smoothstep(phase, rise, up) * (1 - smoothstep(phase, fall, down));
}

const ON_HIP = { swing: -24, out: 36, inward: 62, elbow: 88, pronate: 10, wrist: -22, grip: 0.25 };

const PEERING = edit(STAND, {
  hips: { x: 0.025, y: 0.958, z: -0.02, bend: 7, tilt: -2 },
  spine: { bend: 8, tilt: 3 },
  head: { bend: 12 },
  leftArm: ON_HIP,
  rightArm: { swing: 34, out: 6, inward: 32, elbow: 138, pronate: -10, wrist: 22, grip: 0.65 },
});

const TOUCHING = edit(PEERING, {
  hips: { x: -0.005, z: 0.015, bend: 9, turn: 5 },
  spine: { bend: 6, turn: 9, tilt: 1 },
  head: { bend: 5, tilt: -9 },
  rightArm: { swing: 66, out: 16, inward: 6, elbow: 62, pronate: 60, wrist: -6, grip: 0.22 },
});

/** Reads along a shelf with a hand at the chin, then reaches out to something on it. */
function examine(phase: number): Pose {
  const reach = (part: keyof Pose): number =>
    held(phase + (part === 'head' ? 0.04 : 0), 0.44, 0.58, 0.78, 0.93);
  const scan = wave(phase, 0.08) * (1 - reach('head'));
  const run = held(phase, 0.55, 0.62, 0.74, 0.8) * wave(phase, 0.6, 4);
  const body = nudge(mix(PEERING, TOUCHING, reach), {
    spine: { turn: 5 * scan, bend: 0.8 * wave(phase, 0.1, 2) },
    head: { turn: 20 * scan + 3 * run },
    rightArm: { inward: 7 * run, wrist: 6 * run },
  });
  return plant(body, standingFoot);
}

const READING = edit(STAND, {
  spine: { bend: 6 },
  head: { bend: 30 },
  arms: { swing: 17, out: 13, inward: 3, elbow: 86, pronate: -12, wrist: 12, cock: 6, grip: 0.55 },
});

/** Holds a sheet open in both hands, and follows a road across it. */
function map(phase: number): Pose {
  const across = wave(phase, 0.2) + 0.25 * wave(phase, 0.1, 3);
  const up = held(phase, 0.62, 0.7, 0.8, 0.9);
  const body = nudge(READING, {
    spine: { turn: 1.5 * across, bend: 0.7 * wave(phase, 0.2, 2) - 2 * up },
    head: { turn: 9 * across, tilt: 2 * across, bend: 2 * wave(phase, 0.4, 2) - 24 * up },
    arms: { elbow: 1.5 * wave(phase, 0.25, 2) - 7 * up },
  });
  return plant(body, standingFoot);
}

/** Stands at ease with a hand on the hip, and nods now and then. */
function listen(phase: number): Pose {
  const nod = held(phase, 0.5, 0.55, 0.68, 0.75) * (1 + wave(phase, 0.57, 10));
  const body = nudge(edit(STAND, { leftArm: ON_HIP, rightArm: { out: 11, elbow: 22 } }), {
    hips: { x: 0.03 + 0.006 * wave(phase, 0.3), y: -0.009, z: 0.02, bend: 2, tilt: -3 },
    spine: { bend: 2 - wave(phase, 0.2, 2), tilt: 4.5 },
    head: { bend: 5 + 3.5 * nod, tilt: -3 + 1.5 * wave(phase, 0.7) },
    arms: { shrug: wave(phase, 0.22, 2) },
  });
  return plant(body, standingFoot);
}

const OFFERING = edit(STAND, {
  spine: { bend: 4, turn: 3 },
  rightArm: { swing: 18, out: 14, inward: -14, elbow: 76, pronate: -58, wrist: -10, grip: 0.1 },
});

/** A nod and an open hand. */
function acknowledge(phase: number): Pose {
  const body = mix(STAND, OFFERING, (part) => held(phase, part === 'rightArm' ? 0.06 : 0, 0.36, 0.58, 0.98));
  return nudge(body, {
    head: { bend: 15 * held(phase, 0.2, 0.36, 0.36, 0.6) - 4 * held(phase, 0.04, 0.18, 0.18, 0.3) },
  });
}

export const COMPANY: readonly Clip[] = [
  { name: 'examine', duration: 6, loop: true, motion: examine },
  { name: 'map', duration: 6, loop: true, motion: map },
  { name: 'listen', duration: 6, loop: true, motion: listen },
  { name: 'acknowledge', duration: 1.6, motion: acknowledge },
];
