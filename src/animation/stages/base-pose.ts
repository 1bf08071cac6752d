import type { PoseStage } from '../pose-stage.js';
import { twistPelvis } from './orientation-warping.js';

/** Turns the sum of every medium's clips into one pose, floats it, and turns its legs the way that it travels. */
export const BASE_POSE: PoseStage = {
  name: 'base pose',
  evaluate({ pose, floatHeight, gait }) {
    pose.normalize();
    pose.hips.y += floatHeight;
    twistPelvis(pose, gait.twist);
  },
};
