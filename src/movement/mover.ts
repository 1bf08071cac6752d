import type { Carry } from '../math/carry.js';
import type { Body } from './body.js';
import type { Controls } from './controls.js';

/** A movement function: Forestep's own, or a game's. The predictors run either ahead in the same way. */
export interface Mover {
  /** Seconds in one step. */
  readonly interval: number;
  /** m/s below which a body is at rest. A law that only ever nears zero needs more than 0. */
  readonly restSpeed: number;
  /** How a platform moved the body in the last step. */
  readonly carry: Carry;
  step(body: Body, controls: Controls): void;
}
