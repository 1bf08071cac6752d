import type { Vector3 } from 'three';
import type { History } from '../history/history.js';
import type { Body } from '../movement/body.js';
import type { OwnController } from '../movement/controller-mover.js';
import type { HeldInput } from '../movement/inputs.js';
import type { MovementSettings } from '../movement/settings.js';
import { BrakingModel, type StopEstimate } from './braking-model.js';
import { falls } from './guess-mode.js';
import { VelocityEstimator } from './velocity-estimator.js';

/** Seconds of flight after which gravity counts as measured. */
export const MEASURED_FLIGHT = 0.1;
/** Take-offs: how many are kept, the least m/s of one, and how far above their median one is still a jump. */
const TAKE_OFFS = { kept: 7, least: 1, spread: 1.2 };

/** What a tracker has measured of a controller. Each is null until it has been seen. */
export interface Learned {
  /** m/s², positive. */
  readonly gravity: number | null;
  /** m/s. */
  readonly jumpSpeed: number | null;
  readonly topSpeed: number | null;
  /** How many stops it has in mind, up to eight. */
  readonly stops: number;
}

/** Stands in for a controller that shows only its positions. All it knows of it comes from the history. */
export class ControllerEstimator implements OwnController {
  readonly step = 1 / 60;
  private readonly brakes = new BrakingModel();
  readonly velocityEstimator = new VelocityEstimator();
  readonly state = {
    brakes: this.brakes.state,
    /** m/s², as measured in flight. */
    gravity: 0,
    /** Seconds of flight that it was measured over. */
    flown: 0,
    /** The upward m/s of the last flights, newest first; 0 where there has been none. */
    takeOffs: new Float64Array(TAKE_OFFS.kept),
    /** Whether the present flight is the first of those. */
    tookOff: false,
    /** What they say of its jump, in m/s. */
    jumpSpeed: 0,
    /** The fastest that it has kept up on the ground. */
    topSpeed: 0,
    /** In a glide or a swim of its own it is taken to keep its velocity. */
    coasting: false,
    velocityEstimator: this.velocityEstimator.state,
  };
  /** The stop from the present speed. */
  readonly stop: StopEstimate = { distance: 0, time: 0, confidence: 0 };
  /** m/s² that bring it to rest in that distance, while a stop is being run ahead; otherwise 0. */
  braking = 0;

  constructor(public settings: MovementSettings) {}

  get gravity(): number {
    return this.state.flown > MEASURED_FLIGHT ? this.state.gravity : this.settings.gravity;
  }

  get learned(): Learned {
    const { gravity, flown, jumpSpeed, topSpeed, brakes } = this.state;
    return {
      gravity: flown > MEASURED_FLIGHT ? gravity : null,
      jumpSpeed: jumpSpeed || null,
      topSpeed: topSpeed || null,
      stops: brakes.stops.length,
    };
  }

  get stopping(): boolean {
    return this.state.brakes.slowing > 0.01 || this.state.brakes.resting > 0;
  }

  learn(history: History, { mode, velocity }: Body): void {
    const { state } = this;
    const { up, span, vy } = history.back(0);
    this.state.coasting = mode === 'glide' || mode === 'swim';
    const kept = Math.min(Math.hypot(velocity.x, velocity.z), state.brakes.speed);
    if (mode === 'ground' && history.count > 2) state.topSpeed = Math.max(state.topSpeed, kept);
    if (mode === 'ground') this.brakes.update(history, velocity);
    else state.brakes.moving = false;
    if (mode === 'air') this.noteTakeOff(vy + (this.gravity * span) / 2);
    else state.tookOff = false;
    if (mode !== 'air' || !falls(history)) return;
    state.flown = Math.min(2, state.flown + span);
    state.gravity += (-up - state.gravity) * Math.min(1, span / state.flown);
  }

  /** A launch pad is faster than most take-offs, and a jump that is cut short slower, so it goes by the median. */
  private noteTakeOff(speed: number): void {
    const { state } = this;
    const { takeOffs } = state;
    if (speed <= (state.tookOff ? takeOffs[0] : TAKE_OFFS.least)) return;
    if (!state.tookOff) takeOffs.copyWithin(1, 0);
    state.tookOff = true;
    takeOffs[0] = speed;
    const seen = takeOffs.filter((one) => one > 0).sort();
    const median = seen[(seen.length - 1) >> 1];
    state.jumpSpeed = seen.findLast((one) => one <= TAKE_OFFS.spread * median) ?? median;
  }

  /** Sets `stop` and `braking` for a body at its present speed. Until a stop is seen, the settings are a guess. */
  planStop({ velocity }: Body): void {
    const { stop } = this;
    const speed = Math.hypot(velocity.x, velocity.z);
    if (!this.brakes.estimate(speed, Math.max(speed, this.state.brakes.cruise), stop)) {
      stop.time = speed / (this.settings.braking + (this.settings.brakingFriction * speed) / 2);
      stop.distance = (speed * stop.time) / 2;
      stop.confidence = 0;
    }
    // The speed is a mean over the last moments, so a body that is slowing has already used up some of that.
    const { brakes } = this.state;
    const { span } = this.velocityEstimator.state;
    const late = Math.max(0, brakes.cruise - speed) * ((2 * stop.distance) / (speed * speed + 1e-9));
    const used = late > span / 2 ? span / 2 : Math.sqrt(2 * late * span) - late;
    stop.distance = Math.max(0, stop.distance - speed * used);
    stop.time = Math.max(0, stop.time - used);
    this.braking = (speed * speed) / (2 * stop.distance + 1e-9);
  }

  /** The velocity over the coming step is the one at its middle, so that a parabola comes out exact. */
  accelerate(velocity: Vector3, _: HeldInput, dt: number, grounded: boolean): void {
    const speed = Math.hypot(velocity.x, velocity.z);
    if (!grounded) velocity.y -= this.state.coasting ? 0 : this.gravity * dt;
    else if (speed > 0) velocity.multiplyScalar(Math.max(0, 1 - (this.braking * dt) / speed));
  }
}
