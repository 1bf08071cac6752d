import { ARMS, BONES, UPPER_BODY } from '../../rig/bones.js';
import type { Clip } from '../../rig/clip.js';
import type { BlendSet } from './blend-set.js';
import { SPACES, type SpaceName } from './file.js';

/** Whether a clip of a set is one of Forestep's own. */
export function isOurs({ sources }: BlendSet, clip: Clip): boolean {
  return (
    sources.bundled === true ||
    [...(sources.ours?.motions.values() ?? [])].some((motion) => motion.clip === clip)
  );
}

/** Whether a space has only our clips, in a set that moves by the user's. */
function isFallback(set: BlendSet, name: SpaceName): boolean {
  const gaits = set.spaces.locomotion.motions.filter(({ speed }) => speed > 0);
  return (
    set.spaces[name].motions.every(({ clip }) => isOurs(set, clip)) &&
    gaits.some(({ clip }) => !isOurs(set, clip))
  );
}

/** The bones that a space may move. On a user's gaits, ours keep off the arms, and a start or a stop off the back too. */
export function boneMaskOf(set: BlendSet, name: SpaceName): readonly number[] {
  const kept = !isFallback(set, name) ? [] : SPACES[name].additive ? ARMS : UPPER_BODY;
  return [...BONES.keys()].filter((bone) => !kept.includes(bone));
}
