// From standing to a run, with the left foot stepping first. Times are in seconds.
import { bothSides, type Clip } from '../clip.js';
import { RUN } from '../gait/gaits.js';
import { type FootTarget, footOnGround } from '../posing/foot.js';
import { plant } from '../posing/leg-ik.js';
import { edit, nudge, type Pose, type Side } from '../posing/pose.js';
import { type FootKey, footIn, footInAir, stepFoot } from '../posing/step.js';
import { keyed } from '../posing/timing.js';
import { STAND, standingFoot } from './stand.js';

const MATCHED = { distance: 0.9, arrival: 0.36 };

/** When each foot's heel lifts and its toes leave, and its pitch by then. */
const PUSHES = {
  left: { heelOff: 0, toeOff: 0.045, pitch: 12 },
  right: { heelOff: 0.08, toeOff: 0.27, pitch: 56 },
};

const TOUCHDOWN = RUN.motion(0);

const DROP = edit(STAND, {
  hips: { x: -0.018, y: 0.925, z: 0.035, bend: 11, turn: -1 },
  spine: { bend: 7, turn: 4 },
  head: { bend: 6 },
  arms: { out: 14, grip: 0.5 },
  leftArm: { swing: -16, elbow: 46 },
  rightArm: { swing: 16, elbow: 58 },
});

const DRIVE = edit(TOUCHDOWN, {
  hips: { x: -0.025, y: 0.875, z: 0.075, bend: 24, turn: -9, tilt: -1 },
  spine: { bend: 8, turn: 22, tilt: 1 },
  head: { bend: 8, turn: 0, tilt: 0 },
  leftArm: { swing: -52, out: 19, elbow: 72 },
  rightArm: { swing: 60, out: 12, elbow: 96 },
});

const LEAN_IN = nudge(TOUCHDOWN, {
  hips: { y: -0.02, z: 0.04, bend: 8 },
  spine: { bend: 4 },
  head: { bend: 2 },
  leftArm: { swing: -2 },
  rightArm: { swing: 16 },
});

const BODY = keyed([
  [0, STAND],
  [0.1, DROP],
  [0.235, DRIVE],
  [MATCHED.arrival, LEAN_IN],
]);

function pushingFoot(side: Side, time: number): FootTarget {
  const { ankle, turn } = standingFoot(side);
  const { heelOff, toeOff, pitch } = PUSHES[side];
  const covered = MATCHED.distance * (time / MATCHED.arrival) ** 2;
  const lift = Math.max(0, (time - heelOff) / (toeOff - heelOff)) ** 2;
  return footOnGround(ankle.x, ankle.z - covered, turn, pitch * lift);
}

const STEPS: Record<Side, FootKey[]> = {
  left: [
    [PUSHES.left.toeOff, pushingFoot('left', PUSHES.left.toeOff)],
    [0.12, footInAir(0.105, 0.23, 0.04, 32, 4)],
    [0.21, footInAir(0.09, 0.33, 0.2, 22)],
    [0.29, footInAir(0.07, 0.21, 0.33, 4, 4)],
    [MATCHED.arrival, footIn(TOUCHDOWN, 'left')],
  ],
  right: [
    [PUSHES.right.toeOff, pushingFoot('right', PUSHES.right.toeOff)],
    [0.315, footInAir(-0.1, 0.265, -0.52, 84, 30)],
    [MATCHED.arrival, footInAir(-0.09, 0.38, -0.54, 104, 14)],
  ],
};

function start(phase: number): Pose {
  const time = phase * MATCHED.arrival;
  const body = BODY(time);
  const footOf = (side: Side): FootTarget =>
    time > PUSHES[side].toeOff ? stepFoot(STEPS[side], time, body.hips, side) : pushingFoot(side, time);
  return plant(body, footOf);
}

export const STARTS: Clip[] = bothSides({
  name: 'start-left',
  duration: MATCHED.arrival,
  rate: 200,
  matched: MATCHED,
  motion: start,
});
