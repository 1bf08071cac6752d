import { DEGREE } from '../../math/angles.js';
import { STANDING_SPEED } from '../locomotion/tuning.js';
import type { MotionFrame } from '../motion-frame.js';

/** Seconds of standing before the first glance. */
const PATIENCE = 4;
/** Seconds from one glance to the next, and the least and the most of them that it lasts. */
const GLANCE = { every: 5.3, least: 1.1, most: 2.9 };
/** How far it looks to a side, and up or down. */
const RANGE = { least: 18 * DEGREE, most: 52 * DEGREE, down: 14 * DEGREE, up: 6 * DEGREE };
/** Irrational steps through those ranges, so that no glance comes twice, and a replay has the same ones. */
const STEP = { side: Math.SQRT2, yaw: (1 + Math.sqrt(5)) / 2, pitch: Math.sqrt(3), length: Math.sqrt(7) };

/** Somebody who is kept waiting looks about. */
export class IdleGlances {
  readonly state = {
    /** Seconds for which it has had nothing to do. */
    waited: 0,
    /** Seconds of looking about in all, which pick the glance. */
    clock: 0,
  };
  /** Radians to the left. */
  yaw = 0;
  /** Radians up. */
  pitch = 0;

  /** True while it glances. `busy` is whether anything else has a call on the head. */
  update(frame: MotionFrame, busy: boolean): boolean {
    const { state } = this;
    const { velocity, mode } = frame.signals;
    const idle =
      !busy && !frame.intent.aims && mode === 'ground' && velocity.lengthSq() < STANDING_SPEED ** 2;
    state.waited = idle ? state.waited + frame.dt : 0;
    if (state.waited < PATIENCE) return false;
    state.clock += frame.dt;
    const count = Math.floor(state.clock / GLANCE.every) + 1;
    const side = (count * STEP.side) % 1 < 0.5 ? 1 : -1;
    this.yaw = side * (RANGE.least + (RANGE.most - RANGE.least) * ((count * STEP.yaw) % 1));
    this.pitch = RANGE.up - (RANGE.up + RANGE.down) * ((count * STEP.pitch) % 1);
    const length = GLANCE.least + (GLANCE.most - GLANCE.least) * ((count * STEP.length) % 1);
    return state.clock % GLANCE.every < length;
  }
}
