import type { Character } from '../character/character.js';
import type { Cast } from './cast.js';
import type { Stage } from './stage.js';

/** What a take says of the herd. */
export type HerdScript = object;
/** What a frame says of it. */
export type HerdFrame = object;

export const HERD_KEYS = {};

export function castHerd(_take: HerdScript, _stage: Stage, _player: Character): Cast | null {
  return null;
}
