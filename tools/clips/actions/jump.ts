import { bothSides, type Clip } from '../clip.js';
import { footOnGround } from '../posing/foot.js';
import { plant, plantLeg } from '../posing/leg-ik.js';
import { edit, sign } from '../posing/pose.js';
import { keyed } from '../posing/timing.js';
import { STRIDE, TUCK } from './fall.js';
import { STAND } from './stand.js';

/** Seconds from take-off to the apex. */
const DURATION = 0.45;

const PUSH_OFF = plant(
  edit(STAND, {
    hips: { y: 1.02, z: 0.03, bend: 6 },
    spine: { bend: 3 },
    head: { bend: -3 },
    arms: { swing: 32, out: 14, elbow: 52, cock: -14, grip: 0.5 },
  }),
  (side) => footOnGround(0.11 * sign(side), 0, 8 * sign(side), 33),
);

const STRETCH = edit(PUSH_OFF, {
  hips: { y: 1.02, z: 0.015, bend: 2 },
  spine: { bend: -5 },
  head: { bend: -7 },
  arms: { swing: 88, out: 22, elbow: 62, cock: 2, grip: 0.45 },
  leftArm: { swing: 78 },
  legs: { point: 44, toes: 0 },
  leftLeg: { flex: 14, knee: 22 },
  rightLeg: { flex: 5, knee: 16 },
});

const GATHER = edit(TUCK, {
  hips: { y: 1.005, z: -0.01, bend: 0 },
  spine: { bend: 5 },
  head: { bend: -1 },
  arms: { swing: 62, out: 42, elbow: 54, wrist: -4, cock: 6, grip: 0.33 },
  leftArm: { swing: 50 },
  legs: { point: 36 },
  leftLeg: { flex: 52, knee: 80 },
  rightLeg: { flex: 30, knee: 64 },
});

const DRIVE_BODY = edit(STRIDE, {
  hips: { y: 0.985, bend: 11, turn: -7 },
  spine: { bend: 0, turn: 17 },
  head: { bend: 0 },
  arms: { grip: 0.7, wrist: 2 },
  leftArm: { swing: -42, out: 17, elbow: 78 },
  rightArm: { swing: 36, out: 12, elbow: 96, cock: -8 },
  leftLeg: { flex: 62, knee: 98, point: 12 },
});

const DRIVE = edit(DRIVE_BODY, {
  rightLeg: plantLeg(DRIVE_BODY.hips, 'right', footOnGround(-0.06, -0.46, -4, 56)),
});

const KNEE_HIGH = edit(STRIDE, {
  hips: { y: 0.99, bend: 8, turn: -10 },
  spine: { bend: -3, turn: 23 },
  head: { bend: -2 },
  arms: { grip: 0.6, wrist: 0 },
  leftArm: { swing: -60, out: 26, elbow: 58 },
  rightArm: { swing: 74, out: 17, elbow: 88, cock: 4 },
  leftLeg: { flex: 92, knee: 108, point: 8 },
  rightLeg: { flex: -25, knee: 32, point: 42 },
});

const JUMP = keyed([
  [0, PUSH_OFF],
  [0.27, STRETCH],
  [0.64, GATHER],
  [1, TUCK],
]);

const LEAP = keyed([
  [0, DRIVE],
  [0.38, KNEE_HIGH],
  [1, STRIDE],
]);

export const JUMPS: Clip[] = [
  { name: 'jump', duration: DURATION, rate: 60, motion: JUMP },
  ...bothSides({ name: 'leap-left', duration: DURATION, rate: 60, motion: LEAP }),
];
