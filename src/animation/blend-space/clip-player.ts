import type { Clip } from '../../rig/clip.js';
import type { Proportions } from '../../rig/rig.js';
import type { Motion } from '../blend-set/blend-set.js';
import { BlendSpace } from './blend-space.js';
import { BlendSpacePlayer } from './player.js';

const ONE_SAMPLE = new BlendSpace('cartesian', [[0]]);

/** A player of one clip, which is placed by its `progress`. */
export function createClipPlayer(motion: Motion, clip: Clip, proportions: Proportions): BlendSpacePlayer {
  const motions = [{ ...motion, clip, loop: false, contacts: null }];
  return new BlendSpacePlayer({ space: ONE_SAMPLE, motions }, proportions, motion.additive);
}
