// Breaststroke: reach and glide, pull, breathe, then a frog kick that drives the next reach.
import { MathUtils, Vector3 } from 'three';
import type { Clip } from '../clip.js';
import { type HandKey, handPath } from '../posing/arm-ik.js';
import { edit, type Leg, mirror, nudge, type Pose, ZERO } from '../posing/pose.js';
import { orient, prone } from '../posing/rotation.js';
import { tabled } from '../posing/timing.js';

interface Heading {
  /** Degrees head-down. */
  pitch: number;
  /** Metres, of the body's centre. */
  height: number;
  /** How much of the lift to breathe is kept. */
  breath: number;
  /** Degrees that the head bends, to look along the way. */
  gaze: number;
}

/** Degrees of roll in a full turn. */
const ROLL = 25;

const STROKE: HandKey[] = [
  [0, [-0.08, 0.53, 0.08], [1, 0, 0], [-0.1, 0, 1], 0],
  [0.2, [-0.06, 0.535, 0.06], [1, 0, -0.1], [0.15, 0, 1], -3],
  [0.34, [0.23, 0.455, 0.11], [1, -0.2, -0.5], [0.7, -0.2, 0.7], 14],
  [0.46, [0.22, 0.18, 0.32], [1, 0.2, -0.4], [-0.1, -0.9, 0.4], 16],
  [0.57, [0.04, 0, 0.3], [0.7, -0.7, -0.1], [-0.8, -0.6, 0], 14],
  [0.67, [-0.055, 0.12, 0.3], [0.25, -0.8, 0.2], [-1, -0.1, 0.1], 0],
  [0.81, [-0.075, 0.43, 0.23], [0.7, -0.4, 0.4], [-0.6, -0.3, 0.7], -6],
  [1, [-0.08, 0.53, 0.08], [1, 0, 0], [-0.1, 0, 1], 0],
];

/** Phase, then the leg's flex, out, turnout, knee, point and splay. */
const KICK = [
  [0, 5, 5, -4, 5, 42, 0],
  [0.12, 0, -0.5, 0, 4, 55, -4],
  [0.3, -3, -0.5, 2, 6, 55, -4],
  [0.46, -6, 1, 4, 16, 52, -2],
  [0.59, 6, 9, 4, 66, 38, 2],
  [0.72, 40, 16, -16, 122, -10, 22],
  [0.82, 36, 20, -28, 76, -16, 28],
  [0.91, 16, 15, -18, 20, 10, 12],
  [1, 5, 5, -4, 5, 42, 0],
];

/** Phase, the hips' rise and surge in metres, then the pitch, and the bend of the spine and the head. */
const BODY = [
  [0, 0.015, 0.04, 0, 2, -12],
  [0.2, 0.015, 0.04, -3, -3, -18],
  [0.36, 0.005, 0.01, -6, -8, -30],
  [0.5, -0.015, 0.01, -14, -19, -34],
  [0.62, -0.035, -0.01, -19, -24, -27],
  [0.74, -0.025, -0.06, -13, -12, -22],
  [0.87, 0.005, -0.02, -3, 2, -12],
  [1, 0.015, 0.04, 0, 2, -12],
];

const HEADINGS: Record<string, Heading> = {
  swim: { pitch: -2, height: 1.21, breath: 1, gaze: -4 },
  'swim-down': { pitch: 59, height: 1, breath: 0.4, gaze: -10 },
  'swim-up': { pitch: -46, height: 1, breath: 0.4, gaze: -10 },
};

function kick(phase: number): Partial<Leg> {
  const [flex, out, turnout, knee, point, splay] = tabled(KICK, MathUtils.euclideanModulo(phase, 1), true);
  return { flex, out, turnout, knee, point, splay, toes: -0.2 * point };
}

/** The stroke with its sweep away from the body's centre line multiplied by `width`. */
function widened(width: number): HandKey[] {
  return STROKE.map(([phase, [x, y, z], ...rest]: HandKey): HandKey => {
    const extra = Math.max(x - 0.04, 0) * (width - 1);
    return [phase, [x + extra, y - 0.35 * Math.abs(extra), z - 0.2 * extra], ...rest];
  });
}

function curvedLeft(pose: Pose): Pose {
  return nudge(pose, {
    spine: { tilt: 17 },
    head: { tilt: 12, turn: 12 },
    leftLeg: { out: 9, knee: 6 },
    rightLeg: { out: -7 },
  });
}

/** `turn` is 1 to the left. */
function breaststroke(phase: number, { pitch, height, breath, gaze }: Heading, turn: number): Pose {
  const [rise, surge, nod, spine, head] = tabled(BODY, phase, true);
  const centring = new Vector3(0, surge - 0.09, -rise * breath).applyQuaternion(orient(prone(pitch)));
  const pose = edit(ZERO, {
    hips: { ...prone(pitch + nod * breath, ROLL * turn), y: height + centring.y, z: centring.z },
    spine: { bend: spine * (0.3 + 0.7 * breath) },
    head: { bend: gaze + head * (0.4 + 0.6 * breath) },
    // The forearms converge in the reach, and the fingers would cross if the hands followed their line.
    arms: { grip: 0.1, cock: -12 },
    // The right side runs a few hundredths of a second late, so that the limbs are not twins.
    leftArm: handPath(widened(1 - 0.6 * turn), phase, true),
    rightArm: handPath(widened(1 + 0.6 * turn), phase - 0.012, true),
    leftLeg: kick(phase),
    rightLeg: kick(phase - 0.015),
  });
  if (turn === 0) return pose;
  return turn > 0 ? curvedLeft(pose) : mirror(curvedLeft(mirror(pose)));
}

function swim(name: string, heading: Heading, turn: number): Clip {
  return {
    name,
    duration: 1.4,
    loop: true,
    motion: (phase: number): Pose => breaststroke(phase, heading, turn),
  };
}

export const SWIMS: Clip[] = Object.entries(HEADINGS).flatMap(
  ([name, heading]: [string, Heading]): Clip[] => [
    swim(name, heading, 0),
    swim(`${name}-left`, heading, 1),
    swim(`${name}-right`, heading, -1),
  ],
);
