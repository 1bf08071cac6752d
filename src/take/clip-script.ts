import * as z from 'zod';
import type { ActionLibrary } from '../animation/actions/action-library.js';
import type { Actions } from '../animation/actions/actions.js';
import {
  layerOf,
  montageOf,
  type PlayClipOptions,
  resolveWarp,
  type WarpOptions,
} from '../animation/actions/play-options.js';
import { DEGREE } from '../math/angles.js';
import { DODGE_ROLL } from '../movement/root-motion/dodge-roll.js';
import { InputError, quote, unknownName } from '../settings/input-error.js';
import { record } from '../settings/json-file.js';
import { triple } from './level.js';

/**
 * What an entry of a take asks of the clips, with the options of `play()` and angles in degrees. A `clip` of null
 * stops the `slot`, or all of them. With no `clip`, `warp` moves the target of the one that has root motion.
 */
export interface PlayEntry extends PlayClipOptions {
  clip?: string | null;
}

const seconds = z.number().min(0);
const warp = record({
  position: triple,
  yaw: z.number().optional(),
  velocity: triple.optional(),
  window: z.union([z.string(), z.tuple([seconds, seconds])], 'expected a name, or [from, to]').optional(),
});
const entry = record({
  clip: z.string().nullable(),
  body: z.enum(['upper', 'whole']),
  slot: z.string(),
  loop: z.boolean(),
  hold: z.boolean(),
  speed: z.number().positive(),
  weight: z.number().min(0).max(1),
  startTime: seconds,
  fadeIn: seconds,
  fadeOut: seconds,
  restart: z.boolean(),
  rootMotion: z.boolean(),
  yaw: z.number(),
  turnRate: z.number().min(0),
  warp,
} satisfies Record<keyof PlayEntry, z.ZodType>)
  .partial()
  .refine(({ clip, warp }) => clip !== undefined || warp !== undefined, {
    error: 'is missing',
    path: ['clip'],
  });

/** @internal A union would name none of the faults within an object, so the kind is told first. */
export const PLAY_SCHEMA = z.unknown().superRefine((value, context) => {
  const schema = typeof value === 'object' && value !== null ? entry : z.string().nullable();
  for (const issue of schema.safeParse(value, { reportInput: true }).error?.issues ?? [])
    context.addIssue({ ...issue });
});

function inRadians(degrees: number | undefined): number | undefined {
  return degrees && degrees * DEGREE;
}

function optionsOf({ clip: _, yaw, turnRate, warp, ...rest }: PlayEntry): PlayClipOptions {
  return {
    ...rest,
    yaw: inRadians(yaw),
    turnRate: inRadians(turnRate),
    warp: warp && { ...warp, yaw: inRadians(warp.yaw) },
  };
}

/** @internal Refuses an entry that these clips can't play. With none, only one that would move the character is refused. */
export function checkPlay(play: string | PlayEntry | null, library: ActionLibrary): void {
  const { clip, slot, rootMotion, warp }: PlayEntry =
    typeof play === 'object' && play ? play : { clip: play };
  if (!library.stocked && clip !== DODGE_ROLL) {
    if (typeof clip === 'string' && (rootMotion || warp))
      throw new InputError(`the root motion of ${quote(clip)} needs the clips, or their tracks as actions`);
    return;
  }
  if (slot !== undefined) layerOf(library, slot);
  if (typeof clip !== 'string') return;
  if (!library.describe(clip)) throw new InputError(unknownName('clip', clip, library.names));
  const options = typeof play === 'string' ? {} : optionsOf(play as PlayEntry);
  const montage = montageOf(library, clip, options, 0);
  if (options.warp) resolveWarp(montage, options.warp);
}

/** @internal */
export function runPlay(play: string | PlayEntry | null, actions: Actions): void {
  const given = typeof play === 'object' && play ? play : { clip: play };
  const options = optionsOf(given);
  if (typeof given.clip === 'string') actions.play(given.clip, options);
  else if (given.clip === null) actions.stopSlot(given.slot, given.fadeOut);
  else if (actions.leading) actions.warp(actions.leading, options.warp as WarpOptions);
}
