import { MathUtils } from 'three';
import type { Clip } from '../clip.js';
import { type FootTarget, footOnGround } from '../posing/foot.js';
import { plant } from '../posing/leg-ik.js';
import { type Arm, nudge, type Pose, type Side, sign } from '../posing/pose.js';
import { tabled, wave } from '../posing/timing.js';
import { MEASURED_SWAY } from './measured.js';
import { STAND } from './stand.js';

const DURATION = 12;
/** Breaths in a loop. */
const BREATHS = 3;
/** Metres in a hundredth of the mannequin's leg. */
const LEG_UNIT = 0.0085;
/** The share of the recorded sway, which was done on purpose, that somebody who is waiting shows. */
const EASE = 0.7;

/** Seconds, and the weight from −1 on the right foot to 1 on the left. It rests on each for a different time. */
const WEIGHT = [
  [0, 0],
  [1, 0.85],
  [2, 1],
  [4.4, 0.9],
  [5.2, 0.45],
  [6.3, -0.75],
  [7.3, -1],
  [9.4, -0.85],
  [10.6, -0.6],
  [DURATION, 0],
];

function weight(phase: number): number {
  return tabled(WEIGHT, DURATION * MathUtils.euclideanModulo(phase, 1), true)[0];
}

/** From -1 with empty lungs to 1 with full ones. One breath of the loop is deeper. */
function breath(phase: number): number {
  return wave(phase, 0.12, BREATHS) * (1 + 0.35 * wave(phase, 0.45));
}

function arm(side: Side, phase: number): Partial<Arm> {
  const own = sign(side);
  const loaded = own * weight(phase - 0.03);
  return {
    swing: own * (1 - 2.5 * weight(phase - 0.05)) - breath(phase - 0.02),
    out: 2 + 0.8 * breath(phase - 0.01) + 0.5 * loaded,
    elbow: 7 + 3 * own + 4 * loaded + 2 * breath(phase - 0.03),
    wrist: 3 * wave(phase, 0.2 + 0.1 * own, 2),
    grip: 0.04 - 0.03 * own + 0.06 * wave(phase, 0.6 + 0.25 * own),
    shrug: 2 * breath(phase - 0.01),
  };
}

/** One foot is a little ahead, and turned further out. */
export function easyFoot(side: Side): FootTarget {
  const own = sign(side);
  return footOnGround(0.125 * own, (own * MEASURED_SWAY.stagger) / 2, 11 * own + 3);
}

function idle(phase: number): Pose {
  const { sway, pelvisYaw, chestYaw, trunkRoll } = MEASURED_SWAY;
  const load = weight(phase);
  // The free hip drops, which bends its knee, and the shoulders tip the other way.
  const drop = -4.5 * weight(phase - 0.01);
  const body = nudge(STAND, {
    hips: {
      x: EASE * LEG_UNIT * sway * load,
      y: -0.006 - 0.004 * load * load + 0.001 * breath(phase),
      // Real standing carries the weight ahead of the ankles.
      z: 0.022 + 0.006 * wave(phase, 0.45, 2) + (MEASURED_SWAY.stagger / 4) * load,
      bend: 2,
      turn: pelvisYaw * weight(phase - 0.02),
      tilt: drop,
    },
    spine: {
      bend: 0.5 - 1.6 * breath(phase),
      turn: (chestYaw - pelvisYaw) * weight(phase - 0.04),
      tilt: 2 * (EASE * trunkRoll * weight(phase - 0.03) - drop),
    },
    head: {
      bend: 1 - 0.7 * breath(phase - 0.02) + 0.8 * wave(phase, 0.8, 2),
      turn: 3 * weight(phase + 0.05),
      tilt: -1.5 * weight(phase - 0.05),
    },
    leftArm: arm('left', phase),
    rightArm: arm('right', phase),
  });
  return plant(body, easyFoot);
}

export const IDLE: Clip = { name: 'idle', duration: DURATION, rate: 12, loop: true, motion: idle };
