import { InputError } from '../settings/input-error.js';
import type { AnyMove } from './move.js';
import { MoveSet, type OwnMoves } from './move-set.js';
import type { CustomMode } from './moves/custom-mode.js';

/** The checked moves of a user's module: its lists `moves` and `modes`, or else its default export, a move or a list. */
export function movesExportedBy(module: Record<string, unknown>): OwnMoves {
  const modes = module.modes as CustomMode[] | undefined;
  const moves = (module.moves ?? (module.default && [module.default].flat())) as AnyMove[] | undefined;
  if (!moves && !modes) {
    const names = Object.keys(module).join(', ') || 'nothing';
    throw new InputError(
      `expected it to export a list called moves or modes, or a move as its default; it exports ${names}`,
    );
  }
  const own = { ...(moves && { moves }), ...(modes && { modes }) };
  new MoveSet(own);
  return own;
}
