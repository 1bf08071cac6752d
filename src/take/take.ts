import * as z from 'zod';
import { type Preset, resolvePreset } from '../character/settings.js';
import { contentOf } from '../settings/envelope.js';
import { check, parseJson, record } from '../settings/json-file.js';
import { COMPANION_KEYS, type CompanionScript } from './companion-script.js';
import { HERD_KEYS, type HerdScript } from './herd-cast.js';
import { type Level, readLevel, triple } from './level.js';

export const TAKE_FORMAT = 'forestep-take';
/** Seconds. */
const MAX_DURATION = 4 * 3600;

/** A change of input. Each value holds until a later entry changes it. Angles are degrees. */
export interface InputEntry {
  t: number;
  move?: readonly number[];
  pitch?: number;
  jump?: boolean;
  sprint?: boolean;
  glide?: boolean;
  interact?: boolean;
  face?: number | null;
  camera?: number | null;
  /** m/s added to the velocity, once. */
  impulse?: readonly number[];
  /** A clip of the blend set to begin on the upper body; null ends it. */
  play?: string | null;
}

/** A level, settings and timed input: all it takes to make the same frames again. */
export interface Take extends CompanionScript, HerdScript {
  format: typeof TAKE_FORMAT;
  version: 1;
  duration: number;
  level?: Level | string;
  start?: { position?: readonly number[]; yaw?: number };
  preset?: Preset;
  input?: readonly InputEntry[];
}

const axis = z.number().min(-1e6).max(1e6);
const push = z.number().min(-200).max(200);
const schema = record({
  ...COMPANION_KEYS,
  ...HERD_KEYS,
  duration: z.number().min(0).max(MAX_DURATION),
  level: z.unknown().optional(),
  start: record({ position: triple, yaw: z.number() }).partial().optional(),
  preset: z.unknown().optional(),
  input: z
    .array(
      record({
        t: z.number().min(0),
        move: z.tuple([axis, axis]).optional(),
        pitch: z.number().min(-1).max(1).optional(),
        jump: z.boolean().optional(),
        sprint: z.boolean().optional(),
        glide: z.boolean().optional(),
        interact: z.boolean().optional(),
        face: z.number().nullable().optional(),
        camera: z.number().nullable().optional(),
        impulse: z.tuple([push, push, push]).optional(),
        play: z.string().nullable().optional(),
      }),
    )
    .optional(),
});

/** Checks a take, given as its text or as parsed JSON. */
export function parseTake(file: string | object): Take {
  const content = check(schema, contentOf(typeof file === 'string' ? parseJson(file) : file, TAKE_FORMAT, 1));
  readLevel(content.level);
  resolvePreset(content.preset, undefined, 'preset');
  return { format: TAKE_FORMAT, version: 1, ...content } as Take;
}

/** The text of a take file, with a line for each key and each entry of input. */
export function formatTake({ input = [], ...rest }: Take): string {
  const head = Object.entries(rest).flatMap(([key, value]) =>
    value === undefined ? [] : `  "${key}": ${JSON.stringify(value)},\n`,
  );
  const entries = input.map((entry) => `\n    ${JSON.stringify(entry)}`);
  return `{\n${head.join('')}  "input": [${entries.join(',')}\n  ]\n}\n`;
}
