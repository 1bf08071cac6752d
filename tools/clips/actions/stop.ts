// From a run to standing, on the left foot. Times are in seconds.
import { MathUtils } from 'three';
import { bothSides, type Clip } from '../clip.js';
import { RUN } from '../gait/gaits.js';
import type { StopMoment } from '../measure/stops.js';
import { type FootTarget, footOnGround } from '../posing/foot.js';
import { plant } from '../posing/leg-ik.js';
import { edit, type Pose, type Side } from '../posing/pose.js';
import { type FootKey, footIn, footInAir, stepFoot } from '../posing/step.js';
import { keyed } from '../posing/timing.js';
import { MEASURED_STOP } from './measured.js';
import { STAND, standingFoot } from './stand.js';

const DURATION = 1;
const MATCHED = { distance: 1, arrival: 0.4 };

/** When each foot lands, its pitch then, and how long it takes to come flat. Each lands on a key. */
const LANDINGS = {
  left: { time: 16 / 120, pitch: -16, roll: 0.04 },
  right: { time: 42 / 120, pitch: 12, roll: 0.05 },
};

const FLIGHT = RUN.motion(0.9);

/** Degrees that the arms are swung against the legs at each moment. A median over runners out of step loses that. */
const COUNTER_SWING = { strike: 16, sit: 18, rest: 12, overshoot: 0, settle: -2 };

/** A pose with the trunk and the arms of the recorded stops. `share` is how much of their twist is still left. */
function asMeasured(moment: StopMoment, pose: Pose, share = 1): Pose {
  const { pelvisYaw, chestYaw, trunkPitch, armSwing, elbow } = MEASURED_STOP[moment];
  const bend = trunkPitch - pose.spine.bend / 2;
  const chest = bend + pose.spine.bend;
  return edit(pose, {
    hips: { bend, turn: share * pelvisYaw },
    spine: { turn: share * (chestYaw - pelvisYaw) },
    leftArm: { swing: armSwing[0] + chest - COUNTER_SWING[moment], elbow: share * elbow[0] },
    rightArm: { swing: armSwing[1] + chest + COUNTER_SWING[moment], elbow: share * elbow[1] },
  });
}

const STRIKE = asMeasured(
  'strike',
  edit(FLIGHT, {
    hips: { x: 0, y: 0.875, z: -0.015, tilt: 1 },
    spine: { bend: 0, tilt: 0 },
    head: { bend: 3, turn: 0, tilt: 0 },
    arms: { grip: 0.5, pronate: 18, shrug: 3, out: 24 },
  }),
);

const SIT = asMeasured(
  'sit',
  edit(STRIKE, {
    hips: { x: 0.03, y: 0.87, z: -0.1, tilt: -2 },
    spine: { bend: 8, tilt: 3 },
    head: { bend: 4 },
    arms: { grip: 0.4, wrist: -2, cock: 0, inward: 12, out: 22 },
  }),
);

const REST = asMeasured(
  'rest',
  edit(SIT, {
    hips: { x: 0.022, y: 0.89, z: -0.11, tilt: 0 },
    spine: { bend: 14, tilt: 1 },
    head: { bend: 5 },
    arms: { wrist: 2, shrug: 0, out: 17 },
  }),
);

const OVERSHOOT = asMeasured(
  'overshoot',
  edit(REST, {
    hips: { x: 0.03, y: 0.935, z: -0.04 },
    spine: { bend: 10, tilt: -1 },
    head: { bend: 6 },
    arms: { pronate: 16, wrist: 8, grip: 0.3, shrug: -2, out: 12 },
  }),
  0.8,
);

const SETTLE = asMeasured(
  'settle',
  edit(STAND, { hips: { x: -0.006, y: 0.962, z: 0.014 }, spine: { bend: 2 }, head: { bend: 3 } }),
  0.5,
);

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
