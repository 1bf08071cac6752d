import type { BlendSet, Spaces } from '../blend-set.js';
import { Database } from './database.js';
import { shootSpaces } from './own-reels.js';

const made = new WeakMap<Spaces, Database>();

/** The database that a blend set names. Failing that, one is made of its own spaces when it is first asked for. */
export function databaseOf(set: BlendSet): Database {
  const { stock, spaces } = set;
  const named = stock.database ?? stock.ours?.stock.database;
  if (named) return named;
  if (!made.has(spaces)) made.set(spaces, new Database(shootSpaces(spaces), false));
  return made.get(spaces) as Database;
}
