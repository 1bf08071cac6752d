import type { Vector3 } from 'three';
import type { History } from '../history/history.js';
import type { Body } from '../movement/body.js';
import type { HeldInput } from '../movement/controls.js';
import type { OwnController } from '../movement/foreign.js';
import type { MovementSettings } from '../movement/settings.js';
import { BrakingMemory, type StopEstimate } from './braking-memory.js';
import { falls } from './guess-mode.js';
import { Speedometer } from './speedometer.js';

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
export class Inference implements OwnController {
  readonly step = 1 / 60;
  private readonly brakes = new BrakingMemory();
  readonly speedometer = new Speedometer();
  readonly state = {
    brakes: this.brakes.state,
    /** As measured in flight, and over how many seconds. */
    gravity: 0,
    flown: 0,
    /** The fastest that it has left the ground upward, in m/s. */
    jumpSpeed: 0,
    /** The fastest that it has kept up on the ground. */
    topSpeed: 0,
    /** In a glide or a swim of its own it is taken to keep its velocity. */
    coasting: false,
    speedometer: this.speedometer.state,
  };
  /** The stop from the present speed. */
  readonly stop: StopEstimate = { distance: 0, time: 0, confidence: 0 };
  /** m/s² that bring it to rest in that distance, while a stop is being run ahead; otherwise 0. */
  braking = 0;

  constructor(public settings: MovementSettings) {}

  get gravity(): number {
    return this.state.flown > 0.1 ? this.state.gravity : this.settings.gravity;
  }

  get learned(): Learned {
    const { gravity, flown, jumpSpeed, topSpeed, brakes } = this.state;
    return {
      gravity: flown > 0.1 ? gravity : null,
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
    if (mode === 'air') state.jumpSpeed = Math.max(state.jumpSpeed, vy + (this.gravity * span) / 2);
    if (mode !== 'air' || !falls(history)) return;
    state.flown = Math.min(2, state.flown + span);
    state.gravity += (-up - state.gravity) * Math.min(1, span / state.flown);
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
    const { span } = this.speedometer.state;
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
