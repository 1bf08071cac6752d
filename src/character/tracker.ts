import { Vector3 } from 'three';
import { Carry } from '../math/carry.js';
import { copyState } from '../math/copy-state.js';
import { Body, isFlying, type Mode } from '../movement/body.js';
import { Controls, type Input } from '../movement/controls.js';
import { ForeignStep, type OwnController } from '../movement/foreign.js';
import { Rules } from '../movement/rules.js';
import { Foresight } from '../prediction/foresight.js';
import { modeFromHistory, modeInWorld } from '../prediction/guess-mode.js';
import { Inference, type Learned } from '../prediction/inference.js';
import { InferredForesight } from '../prediction/inferred-foresight.js';
import { Observation } from '../prediction/observation.js';
import { PathReader, type PathSnapshot } from '../prediction/path-reader.js';
import { SignalSet } from '../prediction/signal-set.js';
import { copyPathSignals, type Signals } from '../prediction/signals.js';
import { type Future, Trajectory, type TrajectoryPoint } from '../prediction/trajectory.js';
import { checkAngle, checkStep, type Point, readPoint } from '../settings/arguments.js';
import { InputError, quote } from '../settings/input-error.js';
import { EMPTY_WORLD } from '../world/empty-world.js';
import type { Collider, World } from '../world/world.js';
import { type Preset, resolvePreset, type Settings } from './settings.js';

/** Looks in a second beyond which some are passed over, so that the history always spans its windows. */
const MAX_RATE = 250;
/** A position further than this from where the velocity led is a teleport: metres, and more for each second. */
const LEAP = 1;
const LEAP_RATE = 30;

export interface TrackerOptions {
  /** `movement` gives the capsule's size, and gravity and braking until they have been seen. */
  preset?: Preset;
  /** Lets it foresee landings and walls. */
  world?: World;
  /** Your own velocity function, and perhaps your collision, which make the predictions exact. */
  controller?: OwnController;
}

/** What your controller says of this frame. Only the position is needed. */
export interface Sighting {
  /** The point between the soles. */
  position: Point;
  /** Its rotation in radians, which gives the facing until it moves. */
  yaw?: number;
  /** Each of these is worked out from the positions if it is left out. A `controller` needs the first two. */
  velocity?: Point;
  input?: Input;
  mode?: Mode;
  /** How a platform has moved it since the last frame, which is then no part of its path. */
  carried?: { offset: Point; turn?: number };
}

/** All of a tracker's state, as plain data. Its content is no stable format: don't store it. */
export interface TrackerSnapshot {
  /** @internal */
  state: Tracker['state'];
  /** @internal */
  path: PathSnapshot;
  /** Seconds since the tracker's start. */
  readonly time: number;
}

const next = new Vector3();
const velocity = new Vector3();
const offset = new Vector3();

/** The signals of a character that your own controller moves. */
export class Tracker {
  /** @internal */
  readonly state;
  /** @internal */
  readonly path: PathReader;
  /** @internal How it was carried in the last update, and what its feet may probe. */
  readonly carry = new Carry();
  /** @internal */
  readonly probe: Pick<Collider, 'raycast'>;
  /** @internal */
  readonly foresight: Foresight;
  private readonly inference: Inference;
  private readonly set = new SignalSet(() => this.foresight);
  private readonly rules: Rules;
  private readonly options: TrackerOptions;
  private values: Settings;
  private tracer?: Trajectory;

  constructor(options: TrackerOptions = {}) {
    const { preset, world, controller } = options;
    if (
      controller &&
      !(controller.step >= 1e-3 && controller.step <= 0.25 && typeof controller.accelerate === 'function')
    ) {
      throw new InputError(
        'controller: expected an accelerate function, and a step of 0.001 to 0.25 seconds',
      );
    }
    this.options = options;
    this.values = resolvePreset(preset);
    this.path = new PathReader(this.values.history, MAX_RATE);
    this.rules = new Rules(world ?? EMPTY_WORLD, this.values.movement);
    this.inference = new Inference(this.values.movement);
    this.state = {
      share: 1,
      stopping: true,
      lastLeap: new Vector3(),
      body: new Body(),
      controls: new Controls(),
      seen: new Observation(),
      learned: this.inference.state,
    };
    const mover = new ForeignStep(controller ?? this.inference, this.rules, world !== undefined);
    this.foresight = controller
      ? new Foresight(mover, this.state, this.set)
      : new InferredForesight(mover, this.state, this.set, this.inference);
    const { collision } = controller ?? {};
    this.probe = collision?.raycast
      ? (collision as Pick<Collider, 'raycast'>)
      : (world ?? EMPTY_WORLD).createCollider();
  }

  /** The present instant. Predictions are made when they are read. */
  get signals(): Signals {
    return this.set;
  }

  get settings(): Settings {
    return this.values;
  }

  get learned(): Learned {
    return this.inference.learned;
  }

  /** Call once a frame, at any rate. A jump in position is taken for a teleport, and the motion carries on. */
  update(dt: number, sighting: Sighting): void {
    if (!sighting?.position) throw new InputError('update: expected { position } after dt');
    const { seen, body, controls, lastLeap } = this.state;
    const { path, carry } = this;
    const { yaw = body.yaw, input, carried } = sighting;
    checkStep(dt);
    checkAngle('yaw', yaw);
    checkAngle('carried.turn', carried?.turn ?? 0);
    readPoint('position', sighting.position, next);
    if (sighting.velocity) readPoint('velocity', sighting.velocity, velocity);
    if (carried) readPoint('carried.offset', carried.offset, offset);
    this.check(sighting);
    controls.read(input ?? {});

    const first = path.history.count === 0;
    seen.time += dt;
    seen.dt = first ? 0 : seen.time - path.history.back(0).time;
    carry.from.copy(body.position);
    carry.clear();
    if (carried) {
      carry.to.add(offset);
      carry.turn = carried.turn ?? 0;
    }
    offset.subVectors(next, carry.to).addScaledVector(seen.velocity, -seen.dt);
    // A second leap the same way is no teleport, but a body that is that fast.
    const leaps = !first && offset.length() > LEAP + LEAP_RATE * seen.dt && offset.dot(lastLeap) <= 0;
    if (leaps) carry.to.add(offset);
    if (leaps || seen.dt > 0) lastLeap.copy(offset).multiplyScalar(leaps ? 1 : 0);
    if (carry.moves && !first) path.carry(carry);
    body.position.copy(carry.to);
    if (first || seen.dt >= 1 / MAX_RATE) this.observe(sighting, first, yaw);
    this.present();
  }

  /** Positions and facings at these seconds from now, past or future. */
  trajectory(
    times: readonly number[],
    future: Future = 'held',
    target: TrajectoryPoint[] = [],
  ): TrajectoryPoint[] {
    this.tracer ??= new Trajectory(
      this.path,
      this.foresight,
      this.set,
      this.options.controller !== undefined,
    );
    return this.tracer.trace(times, future, target);
  }

  /** Changes some settings and keeps the rest. A bad value changes nothing. */
  configure(preset: Preset): void {
    this.values = resolvePreset(preset, this.values);
    this.path.configure(this.values.history);
    this.rules.configure(this.values.movement);
    this.inference.settings = this.values.movement;
    this.foresight.forget();
  }

  /** Forgets the path, as after a respawn. What it has learned of the controller is kept. */
  reset(): void {
    this.path.history.clear();
  }

  snapshot(): TrackerSnapshot {
    return { time: this.set.time, state: structuredClone(this.state), path: this.path.snapshot() };
  }

  restore(snapshot: TrackerSnapshot): void {
    if (!snapshot?.state) throw new InputError("restore: expected what a tracker's snapshot() returned");
    const { state, path } = snapshot;
    // The stops are a list of any length, which copying into the same shape can't restore.
    this.inference.state.brakes.stops = [];
    copyState(this.state, state);
    this.inference.state.brakes.stops = structuredClone(state.learned.brakes.stops);
    this.path.restore(path);
    this.present();
  }

  private check({ velocity, input, mode }: Sighting): void {
    if (this.options.controller && !(velocity && input)) {
      throw new InputError('update: a tracker that has a controller needs its velocity and input');
    }
    if (mode !== undefined && mode !== 'ground' && mode !== 'air' && mode !== 'glide' && mode !== 'swim') {
      throw new InputError(`mode: expected ground, air, glide or swim, got ${quote(mode)}`);
    }
  }

  private observe(sighting: Sighting, first: boolean, yaw: number): void {
    const { seen, body, controls } = this.state;
    const { path, rules, inference } = this;
    const { world, controller } = this.options;
    const flew = isFlying(body.mode);
    inference.speedometer.state.span = 0;
    if (sighting.velocity) body.velocity.copy(velocity);
    else if (first) body.velocity.set(0, 0, 0);
    else inference.speedometer.read(path.history, next, seen.dt, body.velocity);
    body.position.copy(next);
    body.yaw = yaw;
    const guess = world ? modeInWorld(body, rules) : modeFromHistory(body, path.history);
    body.mode = sighting.mode ?? guess;
    body.apexY = flew && !first ? Math.max(body.apexY, next.y) : next.y;
    // The mean over a frame is the velocity of half a frame ago.
    if (body.mode === 'air' && !sighting.velocity) body.velocity.y -= (inference.gravity * seen.dt) / 2;
    seen.gravity = rules.settings.gravity;
    seen.of(body, controls);
    // A step moves at its final velocity, so this much more makes a plain fall come out exact.
    if (body.mode === 'air' && !controller) body.velocity.y += (inference.gravity * inference.step) / 2;

    this.foresight.forget();
    if (world || controller?.collision) this.foresight.foreseeBend(seen, path.settings);
    if (first) path.reset(seen, false);
    else path.observe(seen);
    inference.learn(path.history, body);
    this.state.stopping = sighting.input ? controls.released : inference.stopping;
  }

  private present(): void {
    const { set } = this;
    const { seen, body, stopping } = this.state;
    copyPathSignals(this.path.signals, set);
    set.time = seen.time;
    set.mode = body.mode;
    set.stopping = stopping;
    set.position.copy(body.position);
    set.velocity.copy(seen.velocity);
    set.fallen = isFlying(body.mode) ? body.apexY - body.position.y : 0;
    this.foresight.forget();
  }
}
