import { Vector3, type Vector3Like } from 'three';
import { lerpAngle, wrapAngle } from '../math/angles.js';
import { copyState } from '../math/copy-state.js';
import { Body, type Mode, TICK, TICK_RATE } from '../movement/body.js';
import { Controls } from '../movement/controls.js';
import { place, pushOut } from '../movement/place.js';
import { Rules } from '../movement/rules.js';
import type { MovementSettings } from '../movement/settings.js';
import { step } from '../movement/step.js';
import { createLanding, describeTouchdown, LandingPredictor } from '../prediction/landing.js';
import { Observation } from '../prediction/observation.js';
import { PathReader, type PathSnapshot } from '../prediction/path-reader.js';
import type { HistorySettings } from '../prediction/settings.js';
import { createPathSignals, type Landing, type Signals, type Stop } from '../prediction/signals.js';
import { StopPredictor } from '../prediction/stop.js';
import type { World } from '../world/world.js';

interface ControllerSettings {
  readonly movement: MovementSettings;
  readonly history: HistorySettings;
}

export interface ControllerSnapshot {
  state: Controller['state'];
  path: PathSnapshot;
}

/** Runs the movement tick by tick, and gives the signals for any instant of the last tick. */
export class Controller implements Signals {
  time = 0;
  mode: Mode = 'air';
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  facing = 0;
  moveAngle = 0;
  lean = 0;
  forwardLean = 0;
  pitch = 0;
  yawRate = 0;
  fallen = 0;

  readonly state = {
    ticks: 0,
    /** How far through the last tick the signals are, 0 to 1. */
    share: 1,
    /** The input in force, which the predictions take to be held. */
    controls: new Controls(),
    body: new Body(),
    /** As they were a tick ago. */
    lastBody: new Body(),
    lastSignals: createPathSignals(),
  };
  readonly path: PathReader;
  private readonly rules: Rules;
  /** The run-ahead has its own, so that it doesn't drag the gathered triangles away from the body. */
  private readonly aheadRules: Rules;
  private readonly landings: LandingPredictor;
  private readonly stops: StopPredictor;
  private readonly seen = new Observation();
  private readonly instant = new Body();
  private readonly shownLanding = createLanding();
  private readonly shownStop: Stop = { time: 0, point: new Vector3() };
  private revision: number;

  constructor(
    private readonly world: World,
    { movement, history }: ControllerSettings,
  ) {
    this.revision = world.revision;
    this.rules = new Rules(world, movement);
    this.aheadRules = new Rules(world, movement);
    this.landings = new LandingPredictor(this.aheadRules);
    this.stops = new StopPredictor(this.aheadRules);
    this.path = new PathReader(history, TICK_RATE);
  }

  configure({ movement, history }: ControllerSettings): void {
    const { radius, height } = this.rules.settings;
    this.rules.configure(movement);
    this.aheadRules.configure(movement);
    this.path.configure(history);
    if (movement.radius > radius || movement.height > height) this.makeRoom();
    this.forget();
  }

  /** Puts the body somewhere, with no past. */
  place(position: Vector3Like, yaw: number, velocity: Vector3Like): void {
    const { body, lastBody, lastSignals } = this.state;
    body.position.copy(position);
    body.velocity.copy(velocity);
    body.yaw = wrapAngle(yaw);
    body.mode = 'air';
    place(body, this.rules);
    lastBody.copy(body);
    this.observe();
    this.path.reset(this.seen, true);
    copyState(lastSignals, this.path.signals);
    this.forget();
    this.present();
  }

  /** Runs one tick under `state.controls`, and presents its end. */
  tick(): void {
    const { state } = this;
    const { body, controls, lastSignals } = state;
    const { signals } = this.path;
    this.followWorld();
    this.landings.expect(controls);
    this.stops.expect(controls);
    state.lastBody.copy(body);
    lastSignals.facing = signals.facing;
    lastSignals.lean = signals.lean;
    lastSignals.forwardLean = signals.forwardLean;
    lastSignals.pitch = signals.pitch;
    lastSignals.yawRate = signals.yawRate;

    step(body, controls, this.rules);
    state.ticks++;
    this.observe();
    this.path.observe(this.seen);
    state.share = 1;
    this.present();
  }

  /** Sets the signals to the instant that is `state.share` of the way through the last tick. */
  present(): void {
    const { body, lastBody, lastSignals: last, share, ticks } = this.state;
    const now = this.path.signals;
    this.time = (ticks - 1 + share) / TICK_RATE;
    this.mode = share < 1 && body.mode === 'ground' ? lastBody.mode : body.mode;
    this.position.lerpVectors(lastBody.position, body.position, share);
    this.velocity.lerpVectors(lastBody.velocity, body.velocity, share);
    this.facing = lerpAngle(last.facing, now.facing, share);
    this.moveAngle = now.moveAngle;
    if (share < 1 && now.moveAngle !== 0) {
      this.moveAngle = wrapAngle(Math.atan2(this.velocity.x, this.velocity.z) - this.facing);
    }
    this.lean = last.lean + (now.lean - last.lean) * share;
    this.forwardLean = last.forwardLean + (now.forwardLean - last.forwardLean) * share;
    this.pitch = last.pitch + (now.pitch - last.pitch) * share;
    this.yawRate = last.yawRate + (now.yawRate - last.yawRate) * share;
    this.fallen = this.mode === 'ground' ? 0 : Math.max(0, body.apexY - this.position.y);
  }

  get landing(): Landing | null {
    if (this.mode === 'ground') return null;
    const { body, controls, ticks, share } = this.state;
    const shown = this.shownLanding;
    if (share < 1 && body.touchdown.happened) {
      shown.time = Math.max(0, body.touchdown.fraction - share) * TICK;
      return describeTouchdown(body, shown);
    }
    this.followWorld();
    const landing = this.landings.predict(body, controls, ticks);
    if (!landing) return null;
    shown.time = landing.time + (1 - share) * TICK;
    shown.point.copy(landing.point);
    shown.normal.copy(landing.normal);
    shown.surface = landing.surface;
    shown.fallen = landing.fallen;
    shown.speed = landing.speed;
    return shown;
  }

  get stop(): Stop | null {
    if (this.mode !== 'ground') return null;
    const { body, controls, ticks, share } = this.state;
    this.followWorld();
    // A stick that is already released acts from the tick's end. A supposed release starts at this instant.
    const supposed = share < 1 && !controls.released;
    if (supposed) {
      this.instant.copy(body).position.copy(this.position);
      this.instant.velocity.copy(this.velocity);
      this.stops.forget();
    }
    const stop = this.stops.predict(supposed ? this.instant : body, ticks);
    if (supposed) this.stops.forget();
    if (!stop) return null;
    this.shownStop.time = stop.time + (supposed || this.velocity.lengthSq() === 0 ? 0 : (1 - share) * TICK);
    this.shownStop.point.copy(stop.point);
    return this.shownStop;
  }

  snapshot(): ControllerSnapshot {
    return { state: structuredClone(this.state), path: this.path.snapshot() };
  }

  restore({ state, path }: ControllerSnapshot): void {
    copyState(this.state, state);
    this.path.restore(path);
    this.forget();
    this.present();
  }

  private observe(): void {
    const { seen } = this;
    const { body, controls, ticks } = this.state;
    seen.time = ticks / TICK_RATE;
    seen.dt = TICK;
    seen.position.copy(body.position);
    seen.velocity.copy(body.velocity);
    seen.yaw = body.yaw;
    seen.stickX = controls.x;
    seen.stickZ = controls.z;
    seen.gravity = this.rules.settings.gravity;
  }

  private followWorld(): void {
    if (this.revision === this.world.revision) return;
    this.revision = this.world.revision;
    this.makeRoom();
    this.forget();
  }

  /** Being pushed out of something that has grown is no part of the path. */
  private makeRoom(): void {
    const { body } = this.state;
    const before = body.position.clone();
    pushOut(body, this.rules);
    const offset = before.subVectors(body.position, before);
    body.supportY += offset.y;
    this.path.shift(offset, this.seen);
  }

  private forget(): void {
    this.landings.forget();
    this.stops.forget();
  }
}
