import { bothSides, type Clip } from '../clip.js';
import { RUN } from '../gait/gaits.js';
import { type Arm, edit, type Leg, nudge, type Pose } from '../posing/pose.js';
import { type Motion, wave } from '../posing/timing.js';
import { STAND } from './stand.js';

/** Seconds. The loops share one length, so that any blend of them loops too. */
const DURATION = 1.2;

/** Knees up, one a little higher, and arms out. */
export const TUCK = edit(STAND, {
  hips: { y: 0.99, z: -0.03, bend: -2 },
  spine: { bend: 13 },
  head: { bend: 7 },
  arms: { swing: 20, out: 52, inward: 5, elbow: 42, pronate: 25, wrist: 10, grip: 0.25 },
  leftArm: { swing: 12 },
  legs: { out: 8, turnout: 0, point: 26, splay: 0, evert: 0 },
  leftLeg: { flex: 68, knee: 102 },
  rightLeg: { flex: 50, knee: 98 },
});

/** The top of a leap: the left leg opening ahead, the right trailing, the arms opposite and wide. */
export const STRIDE = edit(STAND, {
  hips: { y: 0.99, bend: 10, turn: -9 },
  spine: { bend: -1, turn: 20 },
  head: { bend: 4 },
  arms: { pronate: 20, grip: 0.42 },
  leftArm: { swing: -48, out: 42, inward: 10, elbow: 42, wrist: 10 },
  rightArm: { swing: 66, out: 30, inward: 22, elbow: 62, wrist: 6 },
  legs: { out: 2, splay: 0, evert: 0 },
  leftLeg: { flex: 80, turnout: 5, out: 8, knee: 72, point: 10 },
  rightLeg: { flex: -20, turnout: -4, out: 5, knee: 78, point: 34 },
});

const FLAIL = edit(STAND, {
  hips: { y: 0.99, bend: 4 },
  spine: { bend: 4 },
  head: { bend: 16 },
  arms: { swing: 0, out: 112, inward: -60, elbow: 48, pronate: 30, wrist: 8, grip: 0.15 },
  legs: { flex: 42, out: 9, turnout: 5, knee: 76, point: 22, splay: 0, evert: 0 },
});

const REACH = edit(STAND, {
  hips: { y: 1, z: -0.02, bend: 5 },
  spine: { bend: 6 },
  head: { bend: 22 },
  arms: { swing: 22, out: 19, elbow: 26, pronate: 30, wrist: -4, grip: 0.22 },
  legs: { out: 2, point: 17, toes: 6 },
  leftLeg: { flex: 27, knee: 29 },
  rightLeg: { flex: 23, knee: 29 },
});

const BRACE = edit(REACH, {
  hips: { y: 0.975, z: -0.06, bend: 15 },
  spine: { bend: 13 },
  head: { bend: 30 },
  arms: { swing: 58, out: 36, inward: 18, elbow: 36, pronate: 50, wrist: -18, grip: 0.12 },
  legs: { out: 9, turnout: 8, point: 14, evert: -3 },
  leftLeg: { flex: 43, knee: 37 },
  rightLeg: { flex: 40, knee: 37 },
});

const REACH_RUN = nudge(RUN.motion(0.95), {
  head: { bend: 9 },
  arms: { out: 8, elbow: -14, grip: -0.2 },
});

/** Keeps a held pose alive: limbs drift in opposition, each joint a little after the one above it. */
function floating(pose: Pose, amount: number): Motion {
  return (phase: number): Pose => {
    // Every drift starts from nothing, so that the loop's first key is the pose itself.
    const drift = (degrees: number, peak: number): number =>
      amount * degrees * (wave(phase, peak) - wave(0, peak));
    const arm = (peak: number): Partial<Arm> => ({
      swing: drift(5, peak),
      out: drift(4, 0.3),
      elbow: drift(5, peak + 0.12),
      wrist: drift(6, 0.45),
    });
    const leg = (peak: number): Partial<Leg> => ({
      flex: drift(4, peak),
      knee: drift(5, peak + 0.08),
      point: drift(4, peak + 0.2),
    });
    return nudge(pose, {
      hips: { tilt: drift(1, 0.3), turn: drift(1.5, 0.75) },
      spine: { bend: drift(1.2, 0.4), turn: drift(3, 0.28) },
      leftArm: arm(0.75),
      rightArm: arm(0.25),
      leftLeg: leg(0.25),
      rightLeg: leg(0.75),
    });
  };
}

function flailing(phase: number): Pose {
  // With the arm above the shoulder, a positive swing carries the hand backward.
  const arm = (peak: number): Partial<Arm> => ({
    swing: -14 + 26 * wave(phase, peak),
    out: 13 * wave(phase, peak - 0.25),
    inward: 16 * wave(phase, peak + 0.04),
    elbow: 14 * wave(phase, peak - 0.4),
    wrist: 16 * wave(phase, peak - 0.2),
  });
  const leg = (peak: number): Partial<Leg> => ({
    flex: 26 * wave(phase, peak),
    knee: 27 * wave(phase, peak - 0.16),
    point: 11 * wave(phase, peak + 0.45),
  });
  return nudge(FLAIL, {
    hips: { turn: 5 * wave(phase, 0.75), tilt: 2.5 * wave(phase, 0.8) },
    spine: { bend: 2 * wave(phase, 0.1, 2), turn: 10 * wave(phase, 0.28), tilt: 4 * wave(phase, 0.35) },
    leftArm: arm(0.25),
    rightArm: arm(0.68),
    leftLeg: leg(0.25),
    rightLeg: leg(0.75),
  });
}

function loop(name: string, motion: Motion): Clip {
  return { name, duration: DURATION, loop: true, motion };
}

export const FALLS: Clip[] = [
  loop('fall', floating(TUCK, 1)),
  loop('fall-high', flailing),
  loop('reach', floating(REACH, 0.4)),
  loop('reach-high', floating(BRACE, 0.5)),
  ...bothSides(loop('fall-run-left', floating(STRIDE, 0.9))),
  ...bothSides(loop('reach-run-left', floating(REACH_RUN, 0.35))),
];
