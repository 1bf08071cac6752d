import { easyFoot } from '../actions/idle.js';
import { STAND } from '../actions/stand.js';
import { plant } from '../posing/leg-ik.js';
import { edit, type Pose } from '../posing/pose.js';

/**
 * The mannequin in a capsule of 1.2 by 0.3 m. The seat goes as far back as the head goes forward, and the feet
 * stay where the idle has them, so that crouching on the spot takes no step.
 */
export const CROUCH: Pose = plant(
  edit(STAND, {
    hips: { y: 0.545, z: -0.19, bend: 27 },
    spine: { bend: 27 },
    head: { steady: 1, bend: 9 },
    arms: { swing: 50, out: 24, inward: 16, elbow: 62, pronate: 30, wrist: 8, cock: -6, grip: 0.4 },
  }),
  easyFoot,
);
