import type { World } from './world.js';

const never = (): boolean => false;

/** For a tracker that is given no world. */
export const EMPTY_WORLD: World = {
  revision: 0,
  createCollider: () => ({
    ahead: 0,
    moves: false,
    sweep: never,
    raycast: never,
    overlap: never,
    findWater: never,
    locate: never,
  }),
};
