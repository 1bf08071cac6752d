import type { Mover } from '../movement/mover.js';
import type { ControllerEstimator } from './controller-estimator.js';
import { MEASURED_FLIGHT } from './controller-estimator.js';
import { type PredictionOrigin, Predictor } from './predictor.js';
import type { Landing, Prediction, Signals, Wall } from './signals.js';

/** Seconds ahead at which a path that only assumes the player carries on is half as sure. */
const HALF_SURE = 1.5;

/** Predictions for a controller that is only watched. Each says how far it can be trusted. */
export class EstimatedPredictor extends Predictor {
  constructor(
    mover: Mover,
    from: PredictionOrigin,
    now: Signals,
    private readonly estimator: ControllerEstimator,
  ) {
    super(mover, from, now);
  }

  override landing(): Landing | null {
    const landing = super.landing();
    if (landing)
      landing.confidence =
        (this.estimator.state.flown > MEASURED_FLIGHT ? 1 : 0.5) / (1 + landing.time / HALF_SURE);
    return landing;
  }

  override wall(): Wall | null {
    const wall = super.wall();
    if (wall) wall.confidence = 1 / (1 + wall.time / HALF_SURE);
    return wall;
  }

  override start(): null {
    return null;
  }

  override pivot(): null {
    return null;
  }

  /** The learned distance is run through the level, for the walls and ledges on the way. */
  override stop(): Prediction | null {
    const { estimator } = this;
    const { body } = this.origin;
    const { x, y, z } = body.velocity;
    estimator.planStop(body);
    // Each step slows and then moves, which falls short by half a step's travel.
    const speed = Math.hypot(x, z);
    if (speed > 0)
      body.velocity.multiplyScalar(1 + Math.min(estimator.braking * this.mover.interval, speed) / 2 / speed);
    const stop = super.stop();
    body.velocity.set(x, y, z);
    estimator.braking = 0;
    this.stops.invalidate();
    if (!stop) return null;
    stop.time = estimator.stop.time;
    stop.confidence = estimator.stop.confidence;
    return stop;
  }
}
