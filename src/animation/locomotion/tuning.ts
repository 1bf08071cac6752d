// What blend spaces, motion matching and the feet must agree on.

/** m/s below which the body is standing. */
export const STANDING_SPEED = 0.02;
/** m/s that a speed is taken to be at the least, where something is divided by it. */
export const MIN_SPEED = 0.1;
/** m/s upward that make leaving the ground a jump. */
export const JUMP_SPEED = 0.5;
/** Radians of travel from the facing below which a body sets off with its right foot. */
export const RIGHT_OF_AHEAD = -0.05;
/** The shortest and the longest that stride warping makes a stride. Cadence makes up the rest. */
export const STRIDE_RANGE = { least: 0.55, most: 1.25 };
/** How much shorter a stride is for each unit of the grade's square. */
export const SLOPE_SHORTENING = 0.9;
/** m/s below which orientation warping fades out. */
export const WARP_FADE_SPEED = 0.3;
