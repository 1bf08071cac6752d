import { wrapAngle } from '../math/angles.js';
import type { HistoryFilter } from './history-filter.js';
import type { Predictor } from './predictor.js';
import type { Signals } from './signals.js';

/** Seconds of the present turn that are carried on. */
const ONWARD = 0.25;
/** Seconds by which the facing trails the stick in a turn that is still going on. */
const TRAIL = 0.1;
/** Radians still to turn, between which a turn becomes a spin. */
const SPIN = { from: 0.9, to: 1.6 };

/**
 * Where the extrapolated path is heading, in closed form: the way that the held path settles on, and the turn
 * carried on beyond that. Tracing it step by step would cost more than the rest of a frame.
 */
export class HeadingPrediction {
  /** Radians to the left of the facing. 0 while it stands, aims or flicks. */
  turn = 0;
  /** From 0 to 1: how far it is from a turn that can be run through, toward being spun round. */
  spin = 0;

  constructor(
    private readonly signals: Signals,
    private readonly path: HistoryFilter,
    private readonly predictor: Predictor,
  ) {}

  update(): void {
    const { facing, yawRate, velocity, stopping } = this.signals;
    const { input, body } = this.predictor.origin;
    const { move, face } = input.held;
    let x = input.released ? velocity.x : move[0];
    let z = input.released ? velocity.z : move[1];
    this.turn = this.spin = 0;
    if (stopping || face !== null || body.facesYaw || x * x + z * z < 1e-4) return;
    const wall = this.predictor.nearWall(this.path.settings);
    if (wall) {
      const into = Math.min(0, x * wall.normal.x + z * wall.normal.z);
      // Squarely into a wall, the path goes nowhere else.
      if (into * into < 0.8 * (x * x + z * z)) {
        x -= into * wall.normal.x;
        z -= into * wall.normal.z;
      }
    }
    let gap = wrapAngle(Math.atan2(x, z) - facing);
    // Straight back, the facing goes round to the left.
    if (gap < 1e-6 - Math.PI) gap = Math.PI;
    const turning = Math.min(1, Math.max(0, gap / (yawRate * TRAIL || 1)));
    const steady = 1 - this.path.flicks.state.level.value;
    this.turn = (gap + turning * yawRate * ONWARD) * steady;
    this.spin = Math.min(1, Math.max(0, (Math.abs(gap) - SPIN.from) / (SPIN.to - SPIN.from))) * steady;
  }
}
