import * as z from 'zod';
import { DEGREE, wrapAngle } from '../math/angles.js';
import {
  CUSTOM_SLOTS,
  INPUTS,
  type InputDeclaration,
  type InputKind,
  type InputValues,
} from '../movement/inputs.js';
import type { MoveSet } from '../movement/move-set.js';
import { list } from '../settings/json-file.js';

/** The inputs of every take. The last two are for the companion. */
export const TAKE_INPUTS = { ...INPUTS, interact: 'hold', camera: 'yaw' } as const satisfies InputDeclaration;

/** @internal */
export function takeInputsOf({ inputs }: MoveSet): InputDeclaration {
  return { ...TAKE_INPUTS, ...inputs };
}

/** How a take holds one kind of input. */
interface StoredInput<Value> {
  readonly schema: z.ZodType;
  /** What is recorded of a live value, or of one that is left out. */
  store(value?: Value): Value;
}

const round = (value: number, parts: number): number => Math.round(value * parts) / parts + 0;
const stickAxis = z.number().min(-1e6).max(1e6);
const onOrOff: StoredInput<boolean> = { schema: z.boolean(), store: Boolean };

/** @internal */
export const STORED_INPUTS: { readonly [Kind in InputKind]: StoredInput<InputValues[Kind]> } = {
  button: onOrOff,
  hold: onOrOff,
  axis: { schema: z.number().min(-1).max(1), store: (value = 0) => round(value, 100) },
  number: { schema: z.number(), store: (value = 0) => value },
  stick: {
    schema: z.tuple([stickAxis, stickAxis]),
    store: (stick = [0, 0]) => stick.map((axis) => round(axis, 1e4)),
  },
  yaw: {
    schema: z.number().nullable(),
    store: (yaw) => (typeof yaw === 'number' ? round(wrapAngle(yaw) / DEGREE, 100) : null),
  },
  numbers: { schema: list(z.number(), CUSTOM_SLOTS), store: (values = []) => [...values] },
  name: { schema: z.string().nullable(), store: (name) => name ?? null },
};
