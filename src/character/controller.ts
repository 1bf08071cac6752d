import type { Vector3, Vector3Like } from 'three';
import { lerpAngle, wrapAngle } from '../math/angles.js';
import { Carry } from '../math/carry.js';
import { copyState } from '../math/copy-state.js';
import { Body, isFlying, TICK, TICK_RATE } from '../movement/body.js';
import { Controls } from '../movement/controls.js';
import type { CustomMode } from '../movement/custom.js';
import { place, pushOut } from '../movement/place.js';
import { Rules } from '../movement/rules.js';
import type { MovementSettings } from '../movement/settings.js';
import { Step } from '../movement/step.js';
import { Foresight } from '../prediction/foresight.js';
import { Observation } from '../prediction/observation.js';
import { PathReader, type PathSnapshot } from '../prediction/path-reader.js';
import type { HistorySettings } from '../prediction/settings.js';
import { SignalSet } from '../prediction/signal-set.js';
import { copyPathSignals, createPathSignals } from '../prediction/signals.js';
import { BodyCollider, type OtherBody } from '../world/body-collider.js';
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
export class Controller {
  readonly state = {
    /** How far through the last tick the signals are, 0 to 1. */
    share: 1,
    /** The time of the frame in hand, and the one at which the platforms are where the world has them. */
    time: 0,
    now: 0,
    /** The input in force, which the predictions take to be held. */
    controls: new Controls(),
    body: new Body(),
    /** As they were a tick ago. */
    lastBody: new Body(),
    lastSignals: createPathSignals(),
  };
  readonly signals = new SignalSet(() => this.followWorld());
  readonly path: PathReader;
  readonly foresight: Foresight;
  readonly mover: Step;
  /** The run-ahead has its own, so that it doesn't drag the gathered triangles away from the body. */
  private readonly aheadRules: Rules;
  private readonly seen = new Observation();
  private revision: number;

  constructor(
    readonly world: World,
    { movement, history }: ControllerSettings,
    private readonly modes: readonly CustomMode[],
  ) {
    this.revision = world.revision;
    this.mover = new Step(new Rules(world, movement, modes));
    this.aheadRules = new Rules(world, movement, modes);
    this.foresight = new Foresight(new Step(this.aheadRules), this.state, this.signals);
    this.path = new PathReader(history, TICK_RATE);
  }

  configure({ movement, history }: ControllerSettings): void {
    const { radius, height } = this.mover.rules.settings;
    this.mover.rules.configure(movement);
    this.aheadRules.configure(movement);
    this.path.configure(history);
    if (movement.radius > radius || movement.height > height) this.makeRoom();
    this.foresight.forget();
  }

  /** Puts the body somewhere, with no past. */
  place(position: Vector3Like, yaw: number, velocity: Vector3Like): void {
    const { body, lastBody, lastSignals } = this.state;
    const { rules } = this.mover;
    body.position.copy(position);
    body.velocity.copy(velocity);
    body.yaw = wrapAngle(yaw);
    rules.collider.ahead = body.steps * TICK - this.state.now;
    place(body, rules);
    rules.carry.clear();
    lastBody.copy(body);
    this.path.reset(this.observe(), true);
    copyPathSignals(this.path.signals, lastSignals);
    this.foresight.forget();
    this.present();
  }

  push(change: Vector3): void {
    const { body } = this.state;
    if (body.mode === 'ground' && change.y > 0) {
      body.beginFlight();
      body.velocity.y = Math.max(0, body.velocity.y);
    }
    body.velocity.add(change);
    body.coyote = 0;
    this.foresight.forget();
  }

  get position(): Vector3 {
    return this.state.body.position;
  }

  get capsule(): MovementSettings {
    return this.mover.rules.settings;
  }

  /** Whether it ran into another character in the last tick. */
  get bumped(): boolean {
    return this.mover.rules.bodies?.touched ?? false;
  }

  /** Makes another body solid to this one, or no longer so. Predictions run as if it weren't there. */
  collideWith(other: OtherBody, collides = true): void {
    const { rules } = this.mover;
    rules.collider = rules.bodies ??= new BodyCollider(rules.collider);
    const { others } = rules.bodies;
    if (others.includes(other)) others.splice(others.indexOf(other), 1);
    if (collides) others.push(other);
  }

  /** Runs one tick under `state.controls`, and presents its end. */
  tick(): void {
    const { state, path, mover, seen } = this;
    this.followWorld().expect();
    state.lastBody.copy(state.body);
    copyPathSignals(path.signals, state.lastSignals);
    const { bodies } = mover.rules;
    if (bodies) bodies.touched = false;
    mover.step(state.body, state.controls);
    if (bodies?.touched) this.foresight.forget();
    state.share = 1;
    if (mover.carry.moves) path.carry(mover.carry);
    this.foresight.foreseeBend(this.observe(), path.settings);
    path.observe(seen);
    this.present();
  }

  /** Sets the signals to the instant that is `state.share` of the way through the last tick. */
  present(): void {
    const { body, lastBody, lastSignals: last, share, controls } = this.state;
    const { signals } = this;
    const now = this.path.signals;
    signals.time = (body.steps - 1 + share) / TICK_RATE;
    // A body is in the air from the start of the tick that leaves the ground, and to the end of the one that lands.
    signals.mode = share < 1 && (body.mode === 'ground' || body.mode === 'swim') ? lastBody.mode : body.mode;
    signals.customMode = body.custom < 0 ? null : this.modes[body.custom].name;
    signals.stopping = controls.released;
    signals.position.lerpVectors(lastBody.position, body.position, share);
    signals.velocity.lerpVectors(lastBody.velocity, body.velocity, share);
    signals.facing = lerpAngle(last.facing, now.facing, share);
    signals.moveAngle = now.moveAngle;
    if (share < 1 && now.moveAngle !== 0) {
      signals.moveAngle = wrapAngle(Math.atan2(signals.velocity.x, signals.velocity.z) - signals.facing);
    }
    signals.lean = last.lean + (now.lean - last.lean) * share;
    signals.forwardLean = last.forwardLean + (now.forwardLean - last.forwardLean) * share;
    signals.pitch = last.pitch + (now.pitch - last.pitch) * share;
    signals.pitchRate = last.pitchRate + (now.pitchRate - last.pitchRate) * share;
    signals.yawRate = last.yawRate + (now.yawRate - last.yawRate) * share;
    const flies = isFlying(signals.mode);
    signals.fallen = flies ? Math.max(0, body.apexY - signals.position.y) : 0;
  }

  snapshot(): ControllerSnapshot {
    return { state: structuredClone(this.state), path: this.path.snapshot() };
  }

  restore({ state, path }: ControllerSnapshot): void {
    copyState(this.state, state);
    this.path.restore(path);
    this.foresight.forget();
    this.present();
  }

  /** Catches up with the world's clock and its changes, and returns the foresight, ready to use. */
  followWorld(): Foresight {
    this.mover.rules.now = this.aheadRules.now = this.state.now;
    if (this.revision !== this.world.revision) {
      this.revision = this.world.revision;
      // Among platforms, every step makes room.
      if (!this.mover.rules.collider.moves) this.makeRoom();
      this.foresight.forget();
    }
    return this.foresight;
  }

  private observe(): Observation {
    const { seen } = this;
    seen.time = this.state.body.steps / TICK_RATE;
    seen.dt = TICK;
    seen.gravity = this.mover.rules.settings.gravity;
    return seen.of(this.state.body, this.state.controls);
  }

  /** Being pushed out of something that has grown is no part of the path. */
  private makeRoom(): void {
    const { body } = this.state;
    const carry = new Carry();
    carry.from.copy(body.position);
    pushOut(body, this.mover.rules);
    carry.to.copy(body.position);
    body.supportY += carry.to.y - carry.from.y;
    this.path.carry(carry);
  }
}
