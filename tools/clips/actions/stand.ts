import { type FootTarget, footOnGround } from '../posing/foot.js';
import { plant } from '../posing/leg-ik.js';
import { edit, type Pose, type Side, sign, ZERO } from '../posing/pose.js';

export function standingFoot(side: Side): FootTarget {
  return footOnGround(0.11 * sign(side), 0, 8 * sign(side));
}

/** Neutral standing with soft knees: the reference for additive clips, and the start for other poses. */
export const STAND: Pose = plant(
  edit(ZERO, {
    hips: { y: 0.975 },
    head: { steady: 1 },
    arms: { swing: -2, out: 9, inward: 10, elbow: 16, pronate: 12, wrist: 5, cock: -3, grip: 0.3 },
  }),
  standingFoot,
);
