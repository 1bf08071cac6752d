/** Seconds of a step that the motion doesn't have: standing, on legs of `legLength` m, and from `speed` m/s up. */
export const OWN_STEP = { standing: 0.26, legLength: 0.8, moving: 0.16, speed: 2 };
/** The fewest seconds of a swing, of a plant, and of a late change of foothold. */
export const SHORTEST = { swing: 0.12, plant: 0.05, correction: 0.085 };
/** Leg lengths across the pelvis that are kept between the ankles. */
export const ANKLES_APART = 0.14;
