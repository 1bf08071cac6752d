import { BODY_PARTS, type BoneMask, maskFrom } from '../../rig/bone-mask.js';

/** The slot of a clip that names none. It has no mask of its own: each clip in it says which `body` it plays on. */
export const DEFAULT_SLOT = 'default';

/** The slots that every blend set has. Later ones play over earlier ones, and a set's own over these. */
export const BUILT_IN_SLOTS: ReadonlyMap<string, BoneMask> = new Map([
  ['whole', BODY_PARTS.whole],
  ['upper', BODY_PARTS.upper],
  ['leftArm', maskFrom(['leftShoulder'])],
  ['rightArm', maskFrom(['rightShoulder'])],
]);
