import type { Clip } from '../clip.js';
import { plant } from '../posing/leg-ik.js';
import { type Arm, nudge, type Pose, type Side, sign } from '../posing/pose.js';
import { wave } from '../posing/timing.js';
import { STAND, standingFoot } from './stand.js';

/** From -1 on the right foot to 1 on the left. The third harmonic makes it dwell on each. */
function weight(phase: number): number {
  return 1.1 * wave(phase, 0.25) - 0.12 * wave(phase, 0.25, 3);
}

/** From -1 with empty lungs to 1 with full ones, out of step with the weight so that neither looks timed. */
function breath(phase: number): number {
  return wave(phase, 0.18, 2);
}

function arm(side: Side, phase: number): Partial<Arm> {
  const own = sign(side);
  return {
    swing: -1 + own * (1 + 1.4 * weight(phase - 0.12)) - 0.8 * breath(phase - 0.04),
    out: 2 + 0.5 * breath(phase - 0.03) - 0.4 * own * weight(phase - 0.08),
    elbow: 6 + 3 * own + 1.6 * breath(phase - 0.07),
    wrist: 2 * wave(phase, 0.5 + 0.2 * own),
    grip: 0.03 - 0.03 * own + 0.03 * wave(phase, 0.6 + 0.15 * own),
    shrug: 1.2 * breath(phase - 0.02),
  };
}

function idle(phase: number): Pose {
  const body = nudge(STAND, {
    hips: {
      x: 0.028 * weight(phase),
      y: -0.005 + 0.0008 * breath(phase),
      // Real standing carries the weight ahead of the ankles.
      z: 0.022 + 0.004 * wave(phase, 0.45),
      bend: 2,
      turn: 1.5 * weight(phase - 0.06),
      tilt: -2.2 * weight(phase - 0.02),
    },
    spine: {
      bend: -0.5 - 1.2 * breath(phase),
      turn: -2.2 * weight(phase - 0.1),
      tilt: 3.4 * weight(phase - 0.05),
    },
    head: {
      bend: 1 - 0.6 * breath(phase - 0.06) + 0.8 * wave(phase, 0.8),
      turn: 4.5 * weight(phase + 0.14),
      tilt: -0.7 * weight(phase - 0.12),
    },
    leftArm: arm('left', phase),
    rightArm: arm('right', phase),
  });
  return plant(body, standingFoot);
}

export const IDLE: Clip = { name: 'idle', duration: 4.8, loop: true, motion: idle };
