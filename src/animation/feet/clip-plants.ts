import type { Clip } from '../../rig/clip.js';
import { type Footfalls, footfallsOf } from '../../rig/footfalls.js';
import type { FootContacts } from './foot-contacts.js';

/** Seconds of the longest gap between two plants that is a step. In a longer one the foot's height alone tells. */
const LONGEST_STEP = 1;

const found = new WeakMap<Clip, Footfalls['plants']>();

/** When each foot of a clip is planted. */
export function clipPlantsOf(clip: Clip): Footfalls['plants'] {
  if (!found.has(clip)) found.set(clip, footfallsOf(clip).plants);
  return found.get(clip) as Footfalls['plants'];
}

/** Says how long each foot of a clip still swings for. A swinging foot may skim the ground, and is not down then. */
export function describeSwings(
  plants: Footfalls['plants'],
  time: number,
  speed: number,
  { feet }: FootContacts,
): void {
  for (let side = 0; side < 2; side++) {
    const own = plants[side];
    let next = 0;
    while (next < own.length && own[next].up < time) next++;
    const swings = next < own.length && own[next].down - (next > 0 ? own[next - 1].up : 0) < LONGEST_STEP;
    feet[side].swingTime = swings ? Math.max(0, own[next].down - time) / speed : 0;
  }
}
