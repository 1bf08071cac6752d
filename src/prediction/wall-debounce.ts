import type { Predictor } from './predictor.js';
import type { Wall } from './signals.js';
import { createWall } from './wall.js';

/** Seconds for which the signal stays, once it has come or gone. */
const DWELL = 0.1 - 1e-9;

/**
 * A path that is steered sweeps over corners, and the wall on it would blink. So the signal comes and goes at once,
 * but not twice within a moment. To do that it looks ahead in every step, from the first time that it is read.
 */
export class WallDebounce {
  readonly state = {
    /** Whether the signal has ever been read. */
    watched: false,
    /** Whether it has a wall. */
    present: false,
    /** Seconds until it may come or go again. */
    locked: 0,
    /** The wall that was last seen. */
    last: createWall(),
  };

  read(predictor: Predictor): Wall | null {
    const { state } = this;
    if (!state.watched) this.watch(predictor);
    const wall = predictor.wall();
    if (state.locked <= 0) return wall;
    return state.present ? (wall ?? state.last) : null;
  }

  /** Call whenever the path may have changed. */
  observe(predictor: Predictor): void {
    const { state } = this;
    if (!state.watched) return;
    const wall = predictor.wall();
    if (state.locked <= 0 && state.present !== (wall !== null)) {
      state.present = !state.present;
      state.locked = DWELL;
    }
    if (!wall) return;
    state.last.time = wall.time;
    state.last.speed = wall.speed;
    state.last.point.copy(wall.point);
    state.last.normal.copy(wall.normal);
    // It is shown only once it has left the path.
    state.last.confidence = 0;
  }

  advance({ dt }: { readonly dt: number }): void {
    const { state } = this;
    state.locked = Math.max(0, state.locked - dt);
    state.last.time = Math.max(0, state.last.time - dt);
  }

  /** Lets go of the past, as after a teleport. */
  reset(): void {
    this.state.locked = 0;
  }

  private watch(predictor: Predictor): void {
    this.state.watched = true;
    this.observe(predictor);
  }
}
