import { MathUtils } from 'three';
import type { Clip } from '../clip.js';
import { plant } from '../posing/leg-ik.js';
import { edit, mix, type Pose } from '../posing/pose.js';
import { STAND, standingFoot } from './stand.js';

/** Seconds. */
interface Landing {
  duration: number;
  /** When the hips are lowest. */
  lowest: number;
  /** How long they stay there. */
  hold: number;
}

/** How much longer than the hips each part takes to arrive. */
const FOLLOW_THROUGH: Partial<Record<keyof Pose, number>> = {
  spine: 1.5,
  leftArm: 1.55,
  rightArm: 1.75,
  head: 1.9,
};

/** How much of the crouch a part has at `time`. */
function depth({ duration, lowest, hold }: Landing, part: keyof Pose, time: number): number {
  const arrival = lowest * (FOLLOW_THROUGH[part] ?? 1);
  if (time < arrival) {
    // The hips arrive at speed and brake evenly. The other parts are only set moving by that.
    const braking = 1 - (1 - time / arrival) ** 2;
    return part === 'hips' ? braking : MathUtils.lerp(braking, MathUtils.smoothstep(time, 0, arrival), 0.6);
  }
  const recovery = MathUtils.smoothstep(time, Math.max(arrival, lowest + hold), duration);
  // The hips come up early and settle slowly, since a knee unbends fastest as it nears straight.
  return (1 - recovery) ** (part === 'hips' ? 1.5 : 1.15);
}

function landing(name: string, timing: Landing, crouch: Pose): Clip {
  const motion = (phase: number): Pose => {
    const body = mix(STAND, crouch, (part) => depth(timing, part, phase * timing.duration));
    return plant(body, standingFoot);
  };
  return { name, duration: timing.duration, rate: 120, additive: 'stand', motion };
}

const ABSORB = edit(STAND, {
  hips: { y: STAND.hips.y - 0.16, z: -0.06, bend: 13 },
  spine: { bend: 11 },
  head: { bend: 11 },
  arms: { swing: 24, out: 20, elbow: 36, wrist: 14, shrug: -3 },
  leftArm: { swing: 19 },
});

const CROUCH = edit(STAND, {
  hips: { y: STAND.hips.y - 0.45, z: -0.17, bend: 31 },
  spine: { bend: 27, turn: 5 },
  head: { bend: 28 },
  arms: { pronate: 45, wrist: -12, grip: 0.16, shrug: -2 },
  leftArm: { swing: 52, out: 36, elbow: 34 },
  rightArm: { swing: 68, out: 22, elbow: 22 },
});

export const LANDINGS: Clip[] = [
  landing('land-soft', { duration: 0.5, lowest: 0.1, hold: 0 }, ABSORB),
  landing('land-hard', { duration: 0.95, lowest: 0.15, hold: 0.1 }, CROUCH),
];
