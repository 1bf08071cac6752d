import type { Mover } from '../movement/mover.js';
import { Foresight, type Standpoint } from './foresight.js';
import type { Inference } from './inference.js';
import type { Landing, Prediction, Signals, Wall } from './signals.js';

/** Seconds ahead at which a path that only assumes the player carries on is half as sure. */
const HALF_SURE = 1.5;

/** Predictions for a controller that is only watched. Each says how far it can be trusted. */
export class InferredForesight extends Foresight {
  constructor(
    mover: Mover,
    from: Standpoint,
    now: Signals,
    private readonly inference: Inference,
  ) {
    super(mover, from, now);
  }

  override landing(): Landing | null {
    const landing = super.landing();
    if (landing)
      landing.confidence = (this.inference.state.flown > 0.1 ? 1 : 0.5) / (1 + landing.time / HALF_SURE);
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
    const { inference } = this;
    const { body } = this.from;
    const { x, y, z } = body.velocity;
    inference.planStop(body);
    // Each step slows and then moves, which falls short by half a step's travel.
    const speed = Math.hypot(x, z);
    if (speed > 0)
      body.velocity.multiplyScalar(1 + Math.min(inference.braking * this.mover.interval, speed) / 2 / speed);
    const stop = super.stop();
    body.velocity.set(x, y, z);
    inference.braking = 0;
    this.stops.forget();
    if (!stop) return null;
    stop.time = inference.stop.time;
    stop.confidence = inference.stop.confidence;
    return stop;
  }
}
