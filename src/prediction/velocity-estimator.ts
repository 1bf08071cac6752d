import type { Vector3 } from 'three';
import type { History } from '../history/history.js';

/** m/s of jitter that may be left in a velocity, and the most seconds that it is averaged over to get there. */
const STEADY = 0.02;
const LONGEST = 0.2;
/** Seconds over which the jitter is judged. */
const MEMORY = 1;

/** Velocity from positions: over the last frame if they are exact, and over more if a log has rounded them. */
export class VelocityEstimator {
  readonly state = {
    /** m/s by which the velocity goes back and forth from frame to frame. */
    jitter: 0,
    /** Seconds that the last reading spans. */
    span: 0,
  };

  /** Reads the level velocity to a position that is `dt` later than the history's newest. */
  read(history: History, position: Vector3, dt: number, target: Vector3): void {
    const { state } = this;
    const last = history.back(0);
    target.subVectors(position, last).divideScalar(dt);
    if (history.count > 3 && target.x * target.x + target.z * target.z > 0) {
      // Real accelerations last for many frames; only noise takes one back in the next, again and again.
      const before = history.back(1);
      const first = history.back(2);
      const now = (target.x - last.vx) * (last.vx - before.vx) + (target.z - last.vz) * (last.vz - before.vz);
      const then =
        (last.vx - before.vx) * (before.vx - first.vx) + (last.vz - before.vz) * (before.vz - first.vz);
      state.jitter +=
        (Math.sqrt(Math.max(0, -Math.min(now, then))) - state.jitter) * Math.min(1, dt / MEMORY);
    }
    const wanted = Math.min(LONGEST, (dt * state.jitter) / STEADY);
    let steps = 0;
    while (steps + 1 < history.count && last.time + dt - history.back(steps + 1).time <= wanted) steps++;
    const from = history.back(steps);
    state.span = last.time + dt - from.time;
    target.x = (position.x - from.x) / state.span;
    target.z = (position.z - from.z) / state.span;
  }
}
