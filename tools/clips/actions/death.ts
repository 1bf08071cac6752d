// Struck from the front: it reels, its knees give, and it sits down and falls on its back. Times are in seconds.
import { MathUtils } from 'three';
import type { Clip } from '../clip.js';
import { type FootTarget, footOnGround } from '../posing/foot.js';
import { plant } from '../posing/leg-ik.js';
import { edit, type Pose, type PoseEdit, type Side, sign } from '../posing/pose.js';
import { type Key, keyed } from '../posing/timing.js';
import { STAND, standingFoot } from './stand.js';

const { smoothstep } = MathUtils;
const DURATION = 2;

const LOOSE = edit(STAND, { head: { steady: 0 } });
const at = (time: number, change: PoseEdit): Key => [time, edit(LOOSE, change)];

const LYING: PoseEdit = {
  hips: { y: 0.115, z: -0.6, bend: -88, turn: 0, tilt: 0 },
  spine: { bend: -2, tilt: 6 },
  head: { bend: 4, turn: 34 },
  arms: { swing: -7, inward: -40, pronate: -20, wrist: 10, grip: 0.3 },
  leftArm: { out: 58, elbow: 20 },
  rightArm: { out: 30, elbow: 10 },
};

const BODY = keyed([
  at(0, {}),
  at(0.16, {
    hips: { y: 0.95, z: -0.05, bend: -5 },
    spine: { bend: -15, turn: -12 },
    head: { bend: -12 },
    arms: { swing: 20, out: 24, elbow: 48, grip: 0.1, shrug: 6 },
  }),
  at(0.48, {
    hips: { x: 0.02, y: 0.84, z: -0.15, bend: 6 },
    spine: { bend: 14, turn: -8, tilt: 6 },
    head: { bend: 22, turn: 8 },
    arms: { swing: 22, out: 12, inward: 30, elbow: 66, grip: 0.5 },
  }),
  at(0.76, {
    hips: { x: 0.02, y: 0.48, z: -0.38, bend: 0 },
    spine: { bend: 28, tilt: 8 },
    head: { bend: 20, turn: 12 },
    arms: { swing: 36, out: 24, elbow: 42 },
  }),
  at(0.97, {
    hips: { y: 0.16, z: -0.53, bend: -42 },
    spine: { bend: 32, tilt: 6 },
    head: { bend: 22, turn: 10 },
    arms: { swing: 48, out: 36, elbow: 40, grip: 0.15 },
  }),
  at(1.1, {
    hips: { y: 0.125, z: -0.575, bend: -72 },
    spine: { bend: 22, tilt: 6 },
    head: { bend: 22, turn: 12 },
    arms: { swing: 42, out: 46, inward: -15, elbow: 40, grip: 0.15 },
  }),
  at(1.28, { ...LYING, head: { bend: 8, turn: 16 }, arms: { ...LYING.arms, swing: 8 } }),
  at(1.5, { ...LYING, head: { bend: 4, turn: 28 } }),
  at(DURATION, LYING),
]);

/** The heels stay on the ground, and slide out as the legs go slack. */
function footAt(side: Side, time: number): FootTarget {
  const { ankle, turn } = standingFoot(side);
  const slack = side === 'left' ? smoothstep(time, 1, 1.5) : smoothstep(time, 1.15, 1.85);
  const reach = side === 'left' ? 0.33 : 0.27;
  const pitch = -(22 * smoothstep(time, 0.8, 1.1) + 36 * slack);
  return footOnGround(
    ankle.x + 0.07 * sign(side) * slack,
    ankle.z + reach * slack,
    turn + 8 * sign(side) * slack,
    pitch,
  );
}

function death(phase: number): Pose {
  const time = phase * DURATION;
  return plant(BODY(time), (side) => footAt(side, time));
}

export const DEATH: Clip = {
  name: 'death',
  duration: DURATION,
  rate: 40,
  action: { slot: 'whole', rootMotion: true, hold: true, fadeOut: 0.6, notifies: { thud: 0.97 } },
  motion: death,
};
