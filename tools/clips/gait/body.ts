// A gait above the legs, travelling along +Z.
import { type Harmonics, swingAt } from '../harmonics.js';
import { LEG_LENGTH } from '../posing/leg-ik.js';
import { type Arm, edit, type Hips, type Pose, ZERO } from '../posing/pose.js';
import { spineBetween } from '../posing/rotation.js';
import type { GaitStyle, Restyle } from './style.js';

/** Metres for one unit of the measured lengths. */
const UNIT = LEG_LENGTH / 100;
/** Cycles by which the hand trails the arm. */
const WRIST_LAG = 0.14;

export function restyled(curve: Harmonics, [mean, gain]: Restyle, phase: number): number {
  return mean + gain * swingAt(curve, phase);
}

/** The pelvis, about a mean height of zero. */
export function pelvisAt(style: GaitStyle, phase: number): Hips {
  const { curves } = style;
  const split = swingAt(curves.thigh, phase) - swingAt(curves.thigh, phase + 0.5);
  const rise = swingAt(curves.rise, phase) / Math.hypot(...curves.rise.slice(1));
  return {
    x: style.pelvis * UNIT * swingAt(curves.sway, phase),
    y: style.bounce * rise,
    z: 0.5 * UNIT * swingAt(curves.surge, phase),
    bend: style.pelvisBend + swingAt(curves.trunkPitch, phase - 0.12),
    turn: style.pelvis * swingAt(curves.pelvisYaw, phase) - style.hipDrive * split,
    // Markers on the skin overstate the drop of the hip.
    tilt: 0.65 * swingAt(curves.pelvisRoll, phase),
  };
}

function armAt(style: GaitStyle, phase: number): Arm {
  const { curves } = style;
  /** From -1 with the arm back to 1 with it forward. */
  const ahead = (lag: number): number =>
    swingAt(curves.armSwing, phase - lag) / Math.hypot(...curves.armSwing.slice(1));
  const drag = ahead(WRIST_LAG) - ahead(0);
  // A tighter hand has a firmer wrist.
  const slack = 1.2 - style.grip;
  return {
    swing: restyled(curves.armSwing, style.armSwing, phase) + 0.5 * style.chestBend,
    out: style.armOut * (1 - 0.2 * ahead(0)),
    inward: style.armInward * (1 + 0.45 * ahead(0.02)),
    elbow: restyled(curves.elbow, style.elbow, phase),
    pronate: 12 - 5 * ahead(WRIST_LAG),
    wrist: 3 - 6 * slack * drag,
    cock: -3 + 13 * slack * drag,
    grip: style.grip,
    shrug: 1.5 * style.grip * (swingAt(curves.rise, phase - 0.08) / Math.hypot(...curves.rise.slice(1))),
  };
}

/** Spine, head and arms over `hips`, facing `facing` degrees to the left of +Z. */
export function bodyAt(style: GaitStyle, phase: number, hips: Hips, facing: number): Pose {
  const { curves } = style;
  // A shorter stance brings the knee drive earlier in the cycle, and the arms keep time with it.
  const upper = phase + 0.6 * (style.measuredToeOff - style.toeOff);
  const chest = {
    bend: style.chestBend + 0.8 * swingAt(curves.trunkPitch, phase),
    // The spine leaves a little of the pelvis's turn in the chest.
    turn: 0.88 * facing + style.chestTurn * swingAt(curves.chestYaw, upper),
    tilt: 0.8 * swingAt(curves.trunkRoll, phase) - 0.25 * hips.tilt,
  };
  return edit(ZERO, {
    hips,
    spine: spineBetween(hips, chest),
    head: {
      steady: 1,
      bend: style.headBend + 0.6 * swingAt(curves.trunkPitch, phase - 0.08),
      turn: facing + 0.12 * style.chestTurn * swingAt(curves.chestYaw, upper - 0.05),
      tilt: 0.3 * swingAt(curves.trunkRoll, phase - 0.05),
    },
    leftArm: armAt(style, upper),
    rightArm: armAt(style, upper + 0.5),
  });
}
