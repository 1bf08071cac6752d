import { InputError, quote } from '../settings/input-error.js';

const MAX_DEPTH = 8;

/** Refuses a game's `state` unless it is plain data that can be copied by its shape. */
export function checkPlainState(value: unknown, place: string, depth = 0): void {
  if (depth > 0 && ['number', 'boolean', 'string'].includes(typeof value)) return;
  const kind = typeof value === 'object' && value !== null && Object.getPrototypeOf(value);
  if (
    !(kind === Object.prototype || (depth > 0 && (Array.isArray(value) || isVector(value)))) ||
    depth > MAX_DEPTH
  ) {
    const expected =
      depth > 0 ? 'a number, a boolean, a string, a vector, or a list or an object of those' : 'an object';
    throw new InputError(
      `${place}: expected ${expected}, got ${kind && kind !== Array.prototype ? `a ${kind.constructor.name}` : quote(value)}`,
    );
  }
  for (const [key, field] of Object.entries(value as object))
    checkPlainState(field, `${place}.${key}`, depth + 1);
}

/**
 * A character's own copy of a move's `state`. If its shape is `fixed`, adding a field or putting another object
 * in a field's place throws, where it would otherwise go missing from the predictors' copies.
 */
export function createMoveState<T extends object>(initial: T, fixed: boolean): T {
  if (isVector(initial)) return initial.clone() as T;
  const state = (Array.isArray(initial) ? [] : {}) as T;
  for (const [key, value] of Object.entries(initial)) {
    const nested = typeof value === 'object';
    Object.defineProperty(state, key, {
      value: nested ? createMoveState(value, fixed) : value,
      writable: !(nested && fixed),
      enumerable: true,
      configurable: true,
    });
  }
  return fixed ? Object.seal(state) : state;
}

function isVector(value: unknown): value is { clone(): object } {
  const { isVector2, isVector3 } = Object(value);
  return Boolean(isVector2 || isVector3);
}
