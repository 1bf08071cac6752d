import type { Clip } from '../clip.js';
import { type Arm, edit, type Leg, mirror, nudge, type Pose, type Side, sign, ZERO } from '../posing/pose.js';
import { prone } from '../posing/rotation.js';
import { wave } from '../posing/timing.js';

interface Trim {
  /** Degrees head-down. */
  pitch: number;
  /** Multiplies the flutter, which grows with the airspeed. */
  buffet: number;
  /** Multiplies how far the arms move to steer. Swept back, they have less room. */
  span: number;
  pose: Pose;
}

/** Degrees of roll in a full turn. */
const BANK = 40;

const CRUISE = edit(ZERO, {
  hips: { y: 0.95 },
  spine: { bend: -15 },
  head: { bend: -58 },
  arms: { swing: -24, out: 65, inward: -34, elbow: 17, pronate: -28, wrist: -4, cock: -12, grip: 0.08 },
  legs: { flex: 7, out: 7, turnout: 10, knee: 12, point: 52, toes: -12 },
  leftLeg: { flex: 10, knee: 24 },
});

const DIVE = edit(CRUISE, {
  spine: { bend: -3 },
  head: { bend: -52 },
  arms: { swing: -15, out: 23, inward: -20, elbow: 12, pronate: -12, wrist: -8, cock: -8, shrug: 4 },
  legs: { flex: 1, out: 2, turnout: 4, knee: 5, point: 56 },
  leftLeg: { flex: 3, knee: 11 },
});

const FLARE = edit(CRUISE, {
  spine: { bend: -10 },
  head: { bend: -42 },
  arms: { swing: 72, out: 62, inward: -8, elbow: 34, pronate: 32, wrist: 16, cock: 0, grip: 0.2 },
  legs: { flex: 30, out: 11, knee: 58, point: 40 },
  leftLeg: { flex: 44, knee: 78 },
});

const TRIMS: Record<string, Trim> = {
  glide: { pitch: 17, buffet: 1, span: 1, pose: CRUISE },
  'glide-dive': { pitch: 50, buffet: 1.15, span: 0.4, pose: DIVE },
  'glide-flare': { pitch: -21, buffet: 1.3, span: 0.8, pose: FLARE },
};

/** About -1 to 1. The rates share no factor, so that the shake has no beat inside the loop. */
function gust(phase: number): number {
  return 0.5 * wave(phase, 0.1, 3) + 0.35 * wave(phase, 0.03, 5) + 0.25 * wave(phase, 0.07, 8);
}

/** Each gust runs out along the arm, growing as it goes. */
function wing(side: Side, phase: number, buffet: number): Partial<Arm> {
  const own = phase + 0.19 * sign(side);
  return {
    swing: 3.5 * wave(phase, 0.3 + 0.1 * sign(side)) + 2.4 * buffet * gust(own),
    out: 1.8 * wave(own, 0.6) + 0.7 * buffet * gust(own - 0.3),
    elbow: 2.5 * wave(own, 0.7) + 2 * buffet * gust(own - 0.025),
    pronate: 5 * buffet * gust(own - 0.4),
    wrist: 7 * buffet * gust(own - 0.05),
  };
}

function tail(side: Side, phase: number, buffet: number): Partial<Leg> {
  const own = phase + 0.27 * sign(side);
  return {
    flex: 2 * wave(own, 0.2) + 0.8 * buffet * gust(own),
    out: 0.8 * wave(own, 0.4, 2),
    knee: 3 * wave(own, 0.32) + 2.6 * buffet * gust(own - 0.03),
    point: 4 * buffet * gust(own - 0.06),
  };
}

function bankedLeft(pose: Pose, span: number): Pose {
  return nudge(pose, {
    spine: { bend: -4, tilt: 15, turn: -4 },
    // The turn undoes part of the roll, which keeps the eyes nearer level than the wings.
    head: { tilt: 16, turn: 14 },
    leftArm: { out: -7 * span, elbow: 14 * span, wrist: 6 },
    rightArm: { out: 9 * span, elbow: -6, wrist: -4 },
    leftLeg: { out: -13, flex: 10, knee: 14 },
    rightLeg: { out: 14, flex: 3 },
  });
}

/** `turn` is 1 to the left. Only the bank is mirrored: the flutter must agree across the space. */
function glide(name: string, { pitch, buffet, span, pose }: Trim, turn: number): Clip {
  const banked = turn > 0 ? bankedLeft(pose, span) : mirror(bankedLeft(mirror(pose), span));
  const motion = (phase: number): Pose =>
    nudge(turn ? banked : pose, {
      hips: {
        ...prone(pitch + 1.2 * wave(phase, 0.15), BANK * turn + 2.2 * wave(phase, 0.45) + 0.6 * gust(phase)),
        y: 0.012 * wave(phase, 0.4),
      },
      spine: { bend: 1.5 * wave(phase, 0.28), turn: 1.5 * wave(phase, 0.55), tilt: wave(phase, 0.7) },
      head: { bend: -2 * wave(phase, 0.26), tilt: 2 * wave(phase, 0.1), turn: wave(phase, 0.45) },
      leftArm: wing('left', phase, buffet),
      rightArm: wing('right', phase, buffet),
      leftLeg: tail('left', phase, buffet),
      rightLeg: tail('right', phase, buffet),
    });
  return { name, duration: 2, loop: true, motion };
}

export const GLIDES: Clip[] = Object.entries(TRIMS).flatMap(([name, trim]: [string, Trim]): Clip[] => [
  glide(name, trim, 0),
  glide(`${name}-left`, trim, 1),
  glide(`${name}-right`, trim, -1),
]);
