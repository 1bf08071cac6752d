import * as z from 'zod';
import { InputError } from '../../settings/input-error.js';
import { dictionary, list } from '../../settings/json-file.js';

/** How a clip plays unless `play` says otherwise, and the moments in it that a game is told of. */
export interface ActionSettings {
  /** The slot that it plays in. */
  slot?: string;
  /** Whether it stays on its last frame until it is stopped. */
  hold?: boolean;
  /** Whether its travel and turn move the character. */
  rootMotion?: boolean;
  /** Seconds. */
  fadeIn?: number;
  /** Seconds. */
  fadeOut?: number;
  /** By name, the seconds into the clip at which each fires: one time, or several. */
  notifies?: Record<string, number | readonly number[]>;
  /** By name, the seconds into the clip at which each opens and closes. */
  windows?: Record<string, readonly number[]>;
}

/** Seconds by which a time may be past a clip's end, having been rounded. */
const ROUNDING = 1e-3;
const MAX_TIMES = 1000;
const seconds = z.number().min(0).max(1e9);

/** @internal Those keys of a clip's entry. */
export const ACTION_KEYS = {
  slot: z.string().optional(),
  hold: z.boolean().optional(),
  rootMotion: z.boolean().optional(),
  fadeIn: seconds.optional(),
  fadeOut: seconds.optional(),
  notifies: dictionary(
    z.union([seconds, list(seconds, MAX_TIMES)], 'expected seconds, or a list of them'),
  ).optional(),
  windows: dictionary(list(seconds, 2, 2)).optional(),
};

/** @internal Those of an entry's keys that it has, checked against its clip's length. */
export function actionSettingsOf(entry: ActionSettings, duration: number): ActionSettings {
  const within = `within its ${duration.toFixed(3)} s`;
  for (const [name, times] of Object.entries(entry.notifies ?? {})) {
    if ([times].flat().some((time) => time > duration + ROUNDING))
      throw new InputError(`notifies.${name}: expected a time ${within}`);
  }
  for (const [name, [from, to]] of Object.entries(entry.windows ?? {})) {
    if (from >= Math.min(to, duration) || to > duration + ROUNDING)
      throw new InputError(`windows.${name}: expected a start and a later end ${within}`);
  }
  return Object.fromEntries(
    Object.entries(entry).filter(([key, value]) => Object.hasOwn(ACTION_KEYS, key) && value !== undefined),
  );
}
