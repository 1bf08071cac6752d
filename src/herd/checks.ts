import { checkNumber } from '../settings/arguments.js';
import { InputError, quote } from '../settings/input-error.js';

/** What a herd may hold, and how far from the origin, in metres. */
export const LIMITS = { elk: 20_000, wolves: 1000, wolfSpeed: 25, obstacles: 200_000, far: 1e6 };

export function checkWhole(place: string, value: unknown, min: number, max: number): number {
  if (!Number.isInteger(checkNumber(place, value, min, max)))
    throw new InputError(`${place}: expected a whole number, got ${quote(value)}`);
  return value as number;
}

/** Checks a point such as `[x, z]`, whose coordinates are named by the letters of `axes`. */
export function checkPoint(place: string, point: unknown, axes = 'xz', min = -LIMITS.far): readonly number[] {
  if (!Array.isArray(point) || point.length !== axes.length)
    throw new InputError(`${place}: expected [${[...axes].join(', ')}], got ${quote(point)}`);
  for (const [k, value] of point.entries()) checkNumber(`${place}[${k}]`, value, min, LIMITS.far);
  return point;
}

export function checkList<T>(place: string, list: readonly T[], most: number): readonly T[] {
  if (!Array.isArray(list)) throw new InputError(`${place}: expected a list, got ${quote(list)}`);
  if (list.length > most) throw new InputError(`${place}: expected at most ${most}, got ${list.length}`);
  return list;
}
