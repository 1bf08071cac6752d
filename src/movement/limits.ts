import type { MovementSettings } from './settings.js';

/** What the movement can do. Blend axes with no natural scale are shares of these. */
export interface Limits {
  /** Metres of a long fall: a jump's height, and a second of falling beyond it. */
  readonly fall: number;
  /** m/s at the end of that fall. */
  readonly impact: number;
}

export function limitsOf({ gravity, jumpSpeed }: MovementSettings): Limits {
  const fall = (jumpSpeed * jumpSpeed) / (2 * gravity) + gravity / 2;
  return { fall, impact: Math.sqrt(2 * gravity * fall) };
}
