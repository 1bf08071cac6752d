// From a run to standing, on the left foot. Times are in seconds.
import { MathUtils } from 'three';
import { bothSides, type Clip } from '../clip.js';
import { RUN } from '../gait/gaits.js';
import { type FootTarget, footOnGround } from '../posing/foot.js';
import { plant } from '../posing/leg-ik.js';
import { edit, type Pose, type Side } from '../posing/pose.js';
import { type FootKey, footIn, footInAir, stepFoot } from '../posing/step.js';
import { keyed } from '../posing/timing.js';
import { STAND, standingFoot } from './stand.js';

const DURATION = 1;
const MATCHED = { distance: 1, arrival: 0.4 };

/** When each foot lands, its pitch then, and how long it takes to come flat. Each lands on a key. */
const LANDINGS = {
  left: { time: 16 / 120, pitch: -16, roll: 0.04 },
  right: { time: 42 / 120, pitch: 12, roll: 0.05 },
};

const FLIGHT = RUN.motion(0.9);

const STRIKE = edit(FLIGHT, {
  hips: { x: 0, y: 0.865, z: -0.015, bend: -8, turn: -11, tilt: 1 },
  spine: { bend: -3, turn: 14, tilt: 0 },
  head: { bend: 3, turn: 0, tilt: 0 },
  arms: { grip: 0.5, pronate: 22, shrug: 3 },
  leftArm: { swing: -12, out: 33, elbow: 76 },
  rightArm: { swing: 30, out: 26, elbow: 82 },
});

const SIT = edit(STRIKE, {
  hips: { x: 0.03, y: 0.855, z: -0.12, bend: -3, turn: -14, tilt: -2 },
  spine: { bend: 3, turn: 14, tilt: 3 },
  head: { bend: 4 },
  arms: { grip: 0.4, pronate: 26, wrist: -4, cock: 0, inward: 8 },
  leftArm: { swing: -24, out: 26, elbow: 70 },
  rightArm: { swing: 24, out: 20, elbow: 80 },
});

const REST = edit(SIT, {
  hips: { x: 0.022, y: 0.875, z: -0.13, bend: 6, turn: -12, tilt: 0 },
  spine: { bend: 5, turn: 9, tilt: 1 },
  head: { bend: 5 },
  arms: { wrist: 0, shrug: 0 },
  leftArm: { swing: -14, out: 20, elbow: 62 },
  rightArm: { swing: 20, out: 17, elbow: 66 },
});

const OVERSHOOT = edit(REST, {
  hips: { x: 0.03, y: 0.93, z: -0.04, bend: 7, turn: -4 },
  spine: { bend: 5, turn: 2, tilt: -1 },
  head: { bend: 6 },
  arms: { pronate: 20, wrist: 8, grip: 0.3, shrug: -2 },
  leftArm: { swing: 4, out: 13, elbow: 42 },
  rightArm: { swing: 6, out: 13, elbow: 38 },
});

const SETTLE = edit(STAND, {
  hips: { x: -0.006, y: 0.962, z: 0.014, bend: 2, turn: 0.5 },
  spine: { bend: 1, turn: 0.5 },
  head: { bend: 3 },
  leftArm: { swing: -3, elbow: 21, wrist: 8 },
  rightArm: { swing: -8, elbow: 15 },
});

const BODY = keyed([
  [0, FLIGHT],
  [LANDINGS.left.time, STRIKE],
  [0.26, SIT],
  [0.41, REST],
  [0.57, OVERSHOOT],
  [0.78, SETTLE],
  [DURATION, STAND],
]);

function plantedFoot(side: Side, time: number): FootTarget {
  const { ankle, turn } = standingFoot(side);
  const landing = LANDINGS[side];
  const remaining = MATCHED.distance * Math.max(0, 1 - time / MATCHED.arrival) ** 2;
  const pitch = landing.pitch * (1 - MathUtils.clamp((time - landing.time) / landing.roll, 0, 1)) ** 2;
  return footOnGround(ankle.x, ankle.z + remaining, turn, pitch);
}

const STEPS: Record<Side, FootKey[]> = {
  left: [
    [0, footIn(FLIGHT, 'left')],
    [0.08, footInAir(0.095, 0.145, 0.46, -16)],
    [LANDINGS.left.time, plantedFoot('left', LANDINGS.left.time)],
  ],
  right: [
    [0, footIn(FLIGHT, 'right')],
    [0.09, footInAir(-0.1, 0.38, -0.44, 92, 10)],
    [0.19, footInAir(-0.115, 0.27, -0.19, 54)],
    [0.28, footInAir(-0.115, 0.17, 0.02, 17, 6)],
    [LANDINGS.right.time, plantedFoot('right', LANDINGS.right.time)],
  ],
};

function stop(phase: number): Pose {
  const time = phase * DURATION;
  const body = BODY(time);
  const footOf = (side: Side): FootTarget =>
    time < LANDINGS[side].time ? stepFoot(STEPS[side], time, body.hips, side) : plantedFoot(side, time);
  return plant(body, footOf);
}

export const STOPS: Clip[] = bothSides({
  name: 'stop-left',
  duration: DURATION,
  rate: 120,
  matched: MATCHED,
  motion: stop,
});
