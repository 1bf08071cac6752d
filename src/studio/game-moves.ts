import { loadMoveClips, type MoveClipMap } from '../animation/blend-set/move-clips.js';
import { baseNameOf } from '../formats/source.js';
import { INPUTS } from '../movement/inputs.js';
import { MoveSet, type OwnMoves } from '../movement/move-set.js';
import { movesExportedBy } from '../movement/moves-module.js';
import { faultIn, InputError } from '../settings/input-error.js';

/** The kinds of input that a key can stand for. It gives 1 while it is down. */
const KEYED = ['button', 'hold', 'axis', 'number'];
const DIGITS = 9;

/** A game's own moves, which every take in the studio is played with. */
export interface GameMoves {
  /** The name of their module's file. */
  readonly name?: string;
  readonly own: OwnMoves;
  readonly clips: MoveClipMap;
  /** The inputs that the digit keys give, from 1 up. */
  readonly keys: readonly string[];
}

export const NO_GAME_MOVES: GameMoves = { own: {}, clips: new Map(), keys: [] };

/** Loads the module of `forestep studio --moves`, or under the development server the one that `?moves=` names. */
export async function loadGameMoves(): Promise<GameMoves> {
  if (document.querySelector('meta[name=forestep-moves]')) {
    // Asking for this has the server bundle the module afresh.
    const listing = await fetch('moves/');
    if (!listing.ok) throw new InputError(await listing.text());
    const { name, clipFiles } = await listing.json();
    return load(name, 'moves/module.js', clipFiles);
  }
  const path = import.meta.env.DEV ? new URLSearchParams(location.search).get('moves') : null;
  return path ? load(baseNameOf(path), `./${path}`) : NO_GAME_MOVES;
}

async function load(name: string, path: string, clipFiles?: OwnMoves['moves']): Promise<GameMoves> {
  try {
    const own = movesExportedBy(await import(/* @vite-ignore */ new URL(path, location.href).href));
    const keys = Object.entries(new MoveSet(own).inputs).flatMap(([input, kind]) =>
      KEYED.includes(kind) && !(input in INPUTS) ? input : [],
    );
    return { name, own, clips: await loadMoveClips(clipFiles ?? own.moves, {}), keys: keys.slice(0, DIGITS) };
  } catch (error) {
    throw faultIn(name, error);
  }
}
