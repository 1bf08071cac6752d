import type { World } from './world.js';

const nothing = (): null => null;

/** For a tracker that is given no world. */
export const EMPTY_WORLD: World = { revision: 0, raycast: nothing, sweep: nothing, overlap: nothing };
