// Going into water. The first key is held through the approach, so each must stand as a pose by itself.
import type { Clip } from '../clip.js';
import { type HandKey, handPath } from '../posing/arm-ik.js';
import { edit, type Pose, ZERO } from '../posing/pose.js';
import { type Key, keyed } from '../posing/timing.js';
import { SCULL, TREAD } from './tread.js';

const ARROW = edit(ZERO, {
  hips: { y: 1.05, z: -0.05, bend: 123 },
  spine: { bend: 4 },
  head: { bend: 2 },
  arms: { grip: 0.04, cock: -10, shrug: 4 },
  legs: { flex: 4, out: -2, knee: 3, point: 58, toes: -14 },
  leftLeg: { knee: 7 },
});

/** The water turns the chest first, and the legs whip through after it. */
const SCOOP = edit(ARROW, {
  hips: { y: 1, bend: 116 },
  spine: { bend: -13 },
  head: { bend: -14 },
  legs: { flex: -7, knee: 20 },
  leftLeg: { knee: 30 },
});

const FLATTEN = edit(SCOOP, {
  hips: { y: 1.01, z: -0.07, bend: 99 },
  spine: { bend: -16 },
  head: { bend: -28 },
  arms: { grip: 0.1, shrug: 0 },
  legs: { flex: 12, out: 0, knee: 7, point: 46 },
});

const PULL_OUT = edit(FLATTEN, {
  hips: { y: 1.1, z: -0.09, bend: 80 },
  spine: { bend: -14 },
  head: { bend: -30 },
  legs: { flex: 8, out: 9, turnout: 4, knee: 58, point: 38, toes: -8 },
  rightLeg: { knee: 50 },
});

const DIVE_BODY: Key[] = [
  [0, ARROW],
  [0.27, SCOOP],
  [0.58, FLATTEN],
  [1, PULL_OUT],
];

const DIVE_HANDS: HandKey[] = [
  [0, [-0.1, 0.55, 0.04], [1, 0, 0], [-0.1, 0, 1], 2],
  [0.26, [-0.08, 0.545, 0.02], [1, 0, -0.1], [0.1, 0, 1], -12],
  [0.52, [0.25, 0.455, 0.09], [1, -0.2, -0.5], [0.7, -0.2, 0.7], 12],
  [0.76, [0.26, 0.15, 0.31], [1, 0.2, -0.4], [-0.1, -0.9, 0.4], 16],
  [1, [0.04, 0.02, 0.31], [0.7, -0.7, -0.1], [-0.8, -0.6, 0], 12],
];

const PENCIL = edit(ZERO, {
  hips: { y: 1.02, bend: 1 },
  spine: { bend: -3 },
  head: { steady: 1, bend: 12 },
  arms: { grip: 0.12 },
  legs: { flex: 4, out: -1.5, knee: 6, point: 48, toes: -8 },
  leftLeg: { flex: 8, knee: 14 },
});

const SINK = edit(PENCIL, {
  hips: { y: 0.97, z: -0.03, bend: 4 },
  spine: { bend: 5 },
  head: { bend: 9 },
  legs: { flex: 16, out: 6, knee: 26, point: 22, toes: 0 },
  leftLeg: { flex: 27, knee: 40 },
});

const GATHER = edit(SINK, {
  hips: { y: 0.95, z: -0.08, bend: 11 },
  spine: { bend: 7 },
  head: { bend: -14 },
  legs: { flex: 58, out: 21, knee: 92, point: 14 },
  leftLeg: { flex: 72, knee: 104 },
});

const PLUNGE_BODY: Key[] = [
  [0, PENCIL],
  [0.28, SINK],
  [0.66, GATHER],
  [1, edit(TREAD.motion(0), { hips: { y: 0.95 } })],
];

const [, ...SCULL_START] = SCULL[0];

const PLUNGE_HANDS: HandKey[] = [
  [0, [0.07, 0.51, 0.07], [1, 0, 0.1], [-0.2, 0, 1], 4],
  [0.22, [0.17, 0.49, 0.06], [1, -0.3, -0.3], [0.5, -0.1, 0.8], -10],
  [0.48, [0.49, 0.12, 0.11], [0.2, -0.5, -0.9], [0.3, -0.9, 0.2], -20],
  [0.74, [0.35, -0.3, 0.19], [0.3, -0.2, -0.9], [-0.4, -0.9, 0], 4],
  [1, ...SCULL_START],
];

function entry(name: string, keys: Key[], hands: HandKey[]): Clip {
  const body = keyed(keys);
  const motion = (phase: number): Pose =>
    edit(body(phase), {
      leftArm: handPath(hands, phase),
      // The right arm falls behind and catches up again.
      rightArm: handPath(hands, phase - 0.22 * phase * (1 - phase)),
    });
  return { name, duration: 0.9, motion };
}

export const ENTRIES: Clip[] = [
  entry('plunge', PLUNGE_BODY, PLUNGE_HANDS),
  entry('dive-in', DIVE_BODY, DIVE_HANDS),
];
