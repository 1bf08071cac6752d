import * as z from 'zod';
import { ROLL_TRACK } from '../../movement/root-motion/dodge-roll.js';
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
  /** For a vault or a mantle, its obstacle's metres up and ahead. The windows `leftHand` and `rightHand` are on it. */
  edge?: readonly number[];
}

/** @internal Seconds by which a time may be past a clip's end, having been rounded. */
export const ROUNDING = 1e-3;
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
  edge: list(z.number().min(-1e9).max(1e9), 2, 2).optional(),
};

/** @internal How any clip that goes by the name of our roll plays, if it is so many seconds long. */
export function rollSettingsFor(duration: number): ActionSettings {
  const invulnerable = [0.1, 0.65].map((time) =>
    Number(((time * duration) / ROLL_TRACK.duration).toFixed(4)),
  );
  return { rootMotion: true, fadeIn: 0.16, windows: duration > 0 ? { invulnerable } : {} };
}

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
