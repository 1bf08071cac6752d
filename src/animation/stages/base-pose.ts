import type { PoseStage } from '../pose-stage.js';
import { twistPelvis } from './orientation-warping.js';

/** Turns the sum of every medium's clips into one pose, and floats it. */
export const BASE_POSE: PoseStage = {
  name: 'base pose',
  evaluate({ pose, floatHeight }) {
    pose.normalize();
    pose.hips.y += floatHeight;
  },
};

/** Turns the legs the way that the body travels. */
export const ORIENTATION_WARPING: PoseStage = {
  name: 'orientation warping',
  evaluate: ({ pose, gait }) => twistPelvis(pose, gait.twist),
};
