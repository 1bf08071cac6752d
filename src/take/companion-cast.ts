import type { Character } from '../character/character.js';
import type { Cast } from './cast.js';
import type { Stage } from './stage.js';

/** What a take says of the companion. */
export type CompanionScript = object;
/** What a frame says of it. */
export type CompanionFrame = object;

export const COMPANION_KEYS = {};

export function castCompanion(_take: CompanionScript, _stage: Stage, _player: Character): Cast | null {
  return null;
}
