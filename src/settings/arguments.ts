import { Vector3, type Vector3Like } from 'three';
import { InputError, quote } from './input-error.js';

/** A vector, or `[x, y, z]`. */
export type Point = Vector3Like | readonly number[];

/** Copies a user's point into `target`, or says what is wrong with it. */
export function readPoint(name: string, point: Point, target = new Vector3()): Vector3 {
  const { x, y, z } = Array.isArray(point)
    ? { x: point[0], y: point[1], z: point[2] }
    : ((point ?? {}) as Vector3Like);
  if (!(Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z))) {
    throw new InputError(`${name}: expected three finite numbers, got [${x}, ${y}, ${z}]`);
  }
  target.x = x;
  target.y = y;
  target.z = z;
  return target;
}

export function checkAngle(name: string, angle: number): void {
  if (!Number.isFinite(angle))
    throw new InputError(`${name}: expected an angle in radians, got ${quote(angle)}`);
}

export function checkStep(dt: number): void {
  if (!(Number.isFinite(dt) && dt >= 0))
    throw new InputError(`dt: expected seconds, 0 or more, got ${quote(dt)}`);
}

export function checkNumber(place: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw new InputError(`${place}: expected a number from ${min} to ${max}, got ${quote(value)}`);
}
