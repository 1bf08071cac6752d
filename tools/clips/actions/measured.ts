// Written by tools/clips/measure/actions.ts.
import type { StopMoment, StopPosture } from '../measure/stops.js';

/**
 * Medians of 16_08, 16_57, 127_05, 127_17, 127_18, 127_19, 127_20 in the CMU Graphics Lab Motion Capture
 * Database (mocap.cs.cmu.edu), which was created with funding from NSF EIA-0196217.
 */
export const MEASURED_STOP: Record<StopMoment, StopPosture> = {
  strike: { pelvisYaw: -9, chestYaw: -9, trunkPitch: -9, armSwing: [0, -10], elbow: [89, 92] },
  sit: { pelvisYaw: -11, chestYaw: -7, trunkPitch: -7, armSwing: [-2, -3], elbow: [62, 69] },
  rest: { pelvisYaw: -11, chestYaw: -5, trunkPitch: -5, armSwing: [-4, -10], elbow: [57, 33] },
  overshoot: { pelvisYaw: -11, chestYaw: -7, trunkPitch: -3, armSwing: [-10, -12], elbow: [44, 36] },
  settle: { pelvisYaw: -9, chestYaw: -6, trunkPitch: 1, armSwing: [-10, -10], elbow: [32, 44] },
};

/**
 * A full shift of the weight to the left, in the units of `Channels`, and the metres that the left foot stands ahead.
 * From A2_Sway in the Open Motion Project by ACCAD / The Ohio State University, CC BY 3.0.
 */
export const MEASURED_SWAY = {
  sway: 9.76,
  pelvisYaw: -2.41,
  chestYaw: -1.36,
  trunkRoll: -1.97,
  stagger: 0.05,
};
