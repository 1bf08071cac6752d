import { MathUtils, Vector3 } from 'three';
import type { FootTarget } from '../posing/foot.js';
import { plant } from '../posing/leg-ik.js';
import { edit, type Pose, type Side } from '../posing/pose.js';
import { rotation } from '../posing/rotation.js';
import type { Motion } from '../posing/timing.js';
import { bodyAt } from './body.js';
import { cyclePhase, fitStride, hipsAt, type Stride, stanceFoot } from './stance.js';
import type { GaitStyle } from './style.js';
import { swingFoot } from './swing.js';

function footAt(stride: Stride, side: Side, phase: number): FootTarget {
  const { toeOff } = stride.style;
  const own = MathUtils.euclideanModulo(cyclePhase(side, phase), 1);
  if (own <= toeOff) return stanceFoot(stride, side, own / toeOff);
  return swingFoot(stride, side, (own - toeOff) / (1 - toeOff));
}

/** Turns a whole pose about the origin, in degrees to the left. */
function turned(pose: Pose, angle: number): Pose {
  const { x, z } = new Vector3().copy(pose.hips).applyQuaternion(rotation(0, angle, 0));
  return edit(pose, {
    hips: { x, z, turn: pose.hips.turn + angle },
    head: { turn: pose.head.turn + angle },
  });
}

/** A cycle that travels `angle` degrees to the left of +Z, which the chest and head keep facing. */
export function forwardCycle(style: GaitStyle, angle: number): Motion {
  const stride = fitStride(style, -angle);
  return (phase: number): Pose => {
    const body = bodyAt(style, phase, hipsAt(stride, phase), stride.facing);
    const pose = plant(body, (side) => footAt(stride, side, phase));
    return turned(pose, angle);
  };
}

/** Going backward is close to going forward in reverse: the toes land first and the heel leaves last. */
export function backwardCycle(style: GaitStyle, angle: number): Motion {
  const forward = forwardCycle(style, angle - 180);
  return (phase: number): Pose => forward(style.toeOff - phase);
}
