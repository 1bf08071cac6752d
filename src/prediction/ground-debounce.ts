import { type Body, type Mode, TICK } from '../movement/body.js';
import { GroundPathPoint } from './ground-path.js';

/** Seconds within which a body that has lost the ground must be back on it, for that to be a slip and no flight. */
const LONGEST_SLIP = 0.1;

/** The most steps of a slip, for a mover whose steps take `interval` seconds. */
export function stepsOfSlip(interval: number): number {
  return Math.round(LONGEST_SLIP / interval);
}

interface PathAhead {
  predictGround(point: GroundPathPoint): unknown;
}

const ahead = new GroundPathPoint();

/**
 * A capsule that is pushed against a steep slope slides off its foothold and finds it again many times a second. The
 * path ahead tells such a slip from a flight as it begins, so the signals stay on the ground with no delay to a fall.
 */
export class GroundDebounce {
  readonly state = {
    /** The step by which a slip must have ended; 0 if it isn't in one. */
    until: 0,
  };

  /** Call after each step. A jump is a flight, however soon a ceiling or a ledge ends it. */
  update(body: Body, predictor: PathAhead): void {
    const { state } = this;
    if (body.lostGround) state.until = body.steps + stepsOfSlip(TICK);
    if (body.mode !== 'air' || !this.regainsGround(body, predictor)) state.until = 0;
  }

  /** The mode that the signals give for a body's. */
  modeOf({ mode }: Body): Mode {
    return mode === 'air' && this.state.until > 0 ? 'ground' : mode;
  }

  reset(): void {
    this.state.until = 0;
  }

  private regainsGround({ steps }: Body, predictor: PathAhead): boolean {
    for (let tick = 1; steps + tick <= this.state.until; tick++) {
      ahead.time = tick * TICK;
      predictor.predictGround(ahead);
      if (ahead.grounded) return true;
    }
    return false;
  }
}
