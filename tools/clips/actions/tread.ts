import type { Clip } from '../clip.js';
import { type HandKey, handPath } from '../posing/arm-ik.js';
import { edit, type Leg, type Pose, ZERO } from '../posing/pose.js';
import { wave } from '../posing/timing.js';

/** One scull, out and back, with the palm pitched into its sweep like a blade. */
export const SCULL: HandKey[] = [
  [0, [0.05, -0.2, 0.36], [0.8, -0.4, -0.4], [0, -1, -0.1], 8],
  [0.25, [0.24, -0.22, 0.32], [0.5, -0.4, -0.7], [0.55, -0.8, -0.2], -8],
  [0.5, [0.4, -0.19, 0.2], [0.2, -0.4, -0.9], [0, -1, 0], -6],
  [0.75, [0.25, -0.25, 0.3], [0.5, -0.5, -0.7], [-0.55, -0.8, 0.2], 6],
  [1, [0.05, -0.2, 0.36], [0.8, -0.4, -0.4], [0, -1, -0.1], 8],
];

/** The shin circles under a raised knee, twice a loop: out with the foot flexed, then down and in. */
function eggbeater(phase: number): Partial<Leg> {
  return {
    flex: 63 + 11 * wave(phase, 0.02, 2),
    out: 27 + 5 * wave(phase, 0.14, 2),
    turnout: -2 - 22 * wave(phase, 0.11, 2),
    knee: 86 + 27 * wave(phase, 0, 2),
    point: 16 - 24 * wave(phase, 0.09, 2),
    splay: 8 + 14 * wave(phase, 0.11, 2),
  };
}

function tread(phase: number): Pose {
  return edit(ZERO, {
    hips: {
      x: 0.008 * wave(phase, 0.2, 2),
      y: 0.93 + 0.014 * wave(phase, 0.4, 2) + 0.008 * wave(phase, 0.3),
      z: -0.09,
      bend: 12 + 1.2 * wave(phase, 0.1),
      turn: 3.5 * wave(phase, 0.3, 2),
      tilt: 2 * wave(phase, 0.28, 2),
    },
    spine: {
      bend: 1 - 2 * wave(phase, 0.35),
      turn: -3 * wave(phase, 0.33, 2) + 2 * wave(phase, 0.7),
      tilt: -2 * wave(phase, 0.31, 2),
    },
    head: {
      steady: 1,
      bend: -5 + 1.5 * wave(phase, 0.48, 2),
      turn: 4 * wave(phase, 0.6),
      tilt: wave(phase, 0.8),
    },
    arms: { grip: 0.12 },
    leftArm: handPath(SCULL, 2 * phase, true),
    rightArm: handPath(SCULL, 2 * phase - 0.05 + 0.04 * wave(phase, 0.25), true),
    leftLeg: eggbeater(phase),
    rightLeg: eggbeater(phase + 0.25),
  });
}

export const TREAD: Clip = { name: 'tread', duration: 2, loop: true, motion: tread };
