import { Group, type Object3D } from 'three';
import type { BlendSet } from '../animation/blend-set.js';
import type { Cue } from '../animation/cue.js';
import { TICK, TICK_RATE } from '../movement/body.js';
import { Controls, type Input } from '../movement/controls.js';
import type { CustomMode } from '../movement/custom.js';
import { limitsOf } from '../movement/limits.js';
import { Outlook } from '../prediction/outlook.js';
import type { Signals } from '../prediction/signals.js';
import { type Future, Trajectory, type TrajectoryPoint } from '../prediction/trajectory.js';
import type { Avatar } from '../rig/avatar.js';
import { checkAngle, checkStep, type Point, readPoint } from '../settings/arguments.js';
import { InputError } from '../settings/input-error.js';
import type { Collider, World } from '../world/world.js';
import { Actor } from './actor.js';
import type { Announcer } from './announcer.js';
import { Controller, type ControllerSnapshot } from './controller.js';
import { MAX_CATCH_UP, Performer } from './performer.js';
import { type Preset, resolvePreset, type Settings } from './settings.js';

const ORIGIN = [0, 0, 0];

export interface CharacterOptions {
  world: World;
  preset?: Preset;
  /** Where it starts. Above the ground, it begins in a fall. */
  position?: Point;
  /** Radians. */
  yaw?: number;
  /** Your game's own ways of moving. The first that wants a tick takes it. */
  modes?: readonly CustomMode[];
}

/** All of a character's state, as plain data. Its content is no stable format: don't store it. */
export interface CharacterSnapshot {
  /** @internal */
  controller: ControllerSnapshot;
  /** @internal */
  animation?: Performer['animator']['state'];
  /** @internal */
  jumpPending: boolean;
  /** @internal */
  announcer: Announcer['state'];
  /** Seconds since the character's start. */
  readonly time: number;
}

/** @internal What runs a character tick by tick, among others. Times are seconds. */
export interface Director {
  /** Asked for each tick's input, and then for the one in force. */
  inputAt(time: number): Input;
  /** Returns the input that the tick is run with. */
  beforeTick(time: number, input: Input): Input;
  afterTick(time: number): void;
}

/** A body that moves through a world, knows what is about to happen to it, and may wear an avatar. */
export class Character extends Actor {
  /** Add this to the scene. It carries the avatar, and follows the position and the facing. */
  readonly object: Object3D = new Group();
  /** @internal */
  readonly controller: Controller;
  private readonly outlook: Outlook;
  private values: Settings;
  private readonly cue: Cue;
  private readonly probe: Collider;
  private tracer?: Trajectory;
  private readonly held = new Controls();
  private readonly frame = { share: 1, dt: 0 };
  /** A press in a frame too short to hold a tick waits for the next one. */
  private jumpPending = false;

  constructor({ world, preset, position = ORIGIN, yaw = 0, modes = [] }: CharacterOptions) {
    super();
    if (!world?.createCollider) throw new InputError('world: expected a world, such as new MeshWorld(level)');
    this.values = resolvePreset(preset);
    this.controller = new Controller(world, this.values, modes);
    this.probe = world.createCollider();
    this.outlook = new Outlook(this.controller.signals, this.controller.path, this.controller.foresight);
    this.cue = {
      outlook: this.outlook,
      dt: TICK,
      signals: this.controller.signals,
      settings: this.values.animation,
      limits: limitsOf(this.values.movement),
      probe: this.probe,
      carry: this.controller.mover.carry,
      foresight: this.controller.foresight,
      trace: (times, future, target) => this.trajectory(times, future, target),
      nearWall: () => this.controller.foresight.nearWall(this.values.history),
    };
    this.teleport(position, yaw);
  }

  /** The present instant. Predictions are made when they are read. */
  get signals(): Signals {
    return this.controller.signals;
  }

  get settings(): Settings {
    return this.values;
  }

  get avatar(): Avatar | null {
    return this.performer?.avatar ?? null;
  }

  /** Call once a frame, with the seconds since the last. */
  update(dt: number, input: Input = {}): void {
    checkStep(dt);
    const { state } = this.controller;
    const { controls } = state;
    const { held, frame } = this;
    held.read(input);
    this.jumpPending ||= held.jump && !controls.jump;
    frame.dt = Math.min(dt, MAX_CATCH_UP);
    state.now = state.time += frame.dt;
    while (state.body.steps < state.time * TICK_RATE - 1e-6) {
      controls.copy(held).jump ||= this.jumpPending;
      this.jumpPending = false;
      this.tick();
    }
    controls.copy(held);
    this.present();
  }

  /** Changes some settings and keeps the rest. A bad value changes nothing. */
  configure(preset: Preset): void {
    this.values = resolvePreset(preset, this.values);
    this.controller.configure(this.values);
    this.cue.settings = this.values.animation;
    this.cue.limits = limitsOf(this.values.movement);
  }

  /** Moves it at once, to stand still or with a velocity. Its history, pose and hair start afresh. */
  teleport(position: Point, yaw: number = this.signals.facing, velocity: Point = ORIGIN): void {
    checkAngle('yaw', yaw);
    this.controller.place(readPoint('position', position), yaw, readPoint('velocity', velocity));
    this.announcer.state.mode = this.signals.mode;
    this.outlook.turn = this.outlook.spin = 0;
    this.performer?.reset(this.cue);
    this.presentStill();
  }

  /** Adds to its velocity at once, in m/s: a knockback, a dash, a second jump. An upward part takes off. */
  impulse(change: Point): void {
    this.controller.push(readPoint('impulse', change));
    this.controller.present();
  }

  /** Positions and facings at these seconds from now, past or future. */
  trajectory(
    times: readonly number[],
    future: Future = 'held',
    target: TrajectoryPoint[] = [],
  ): TrajectoryPoint[] {
    this.tracer ??= new Trajectory(this.controller.path, this.controller.foresight, this.signals, true);
    this.controller.followWorld();
    return this.tracer.trace(times, future, target);
  }

  /** Puts on an avatar, in place of any other. The blend set may be left out once it has one. */
  setAvatar(avatar: Avatar, clips: BlendSet | undefined = this.performer?.clips): void {
    if (!clips) throw new InputError('setAvatar: the first avatar needs a blend set, from loadBlendSet()');
    this.performer?.avatar.object.removeFromParent();
    this.performer = new Performer(avatar, clips);
    this.performer.reset(this.cue);
    this.object.add(avatar.object);
    this.presentStill();
  }

  /** By name, the inputs of each blend space that is playing, scaled to −1…1. */
  blendInputs(): Record<string, number[]> {
    return this.performer?.animator.inputs() ?? {};
  }

  snapshot(): CharacterSnapshot {
    return {
      time: this.signals.time,
      controller: this.controller.snapshot(),
      animation: structuredClone(this.performer?.animator.state),
      jumpPending: this.jumpPending,
      announcer: { ...this.announcer.state },
    };
  }

  /** Goes back to a snapshot. From there the same input gives the same frames. Settings are not restored. */
  restore(snapshot: CharacterSnapshot): void {
    if (!snapshot?.controller)
      throw new InputError("restore: expected what a character's snapshot() returned");
    const { controller, animation, jumpPending } = snapshot;
    this.jumpPending = jumpPending;
    Object.assign(this.announcer.state, snapshot.announcer);
    this.controller.restore(controller);
    if (animation) this.performer?.restore(animation);
    else this.performer?.reset(this.cue);
    this.presentStill();
  }

  /** @internal Runs on to a time, under a director. */
  playTo(time: number, director: Director): void {
    const { state } = this.controller;
    this.frame.dt = time - state.time;
    state.time = time;
    while (state.body.steps < time * TICK_RATE - 1e-6) {
      const start = state.body.steps / TICK_RATE;
      const input = director.inputAt(start);
      state.now = (state.body.steps + 1) / TICK_RATE;
      state.controls.read(director.beforeTick(start, input));
      this.tick();
      director.afterTick(state.now);
    }
    state.controls.read(director.inputAt(time));
    this.present();
  }

  /** @internal Runs exactly one tick, in a world that has been moved to its end. */
  step(input: Input): void {
    const { state } = this.controller;
    state.now = (state.body.steps + 1) / TICK_RATE;
    state.controls.read(input);
    this.tick();
  }

  /** @internal Presents an instant within the last tick. */
  showAt(time: number): void {
    const { state } = this.controller;
    this.frame.dt = Math.max(0, time - state.time);
    state.time = time;
    this.present();
  }

  /**
   * @internal Shows a point of a blend space, in the units of its samples, until the next update or `null`.
   * `progress`, from 0 to 1, says where in its clips.
   */
  preview(space: string | null, point: readonly number[] = [0, 0], progress = 0.25): void {
    if (space === null) this.presentStill();
    else this.performer?.preview({ space, point, progress });
  }

  private tick(): void {
    const { controller } = this;
    controller.tick();
    this.probe.ahead = controller.mover.rules.collider.ahead;
    if (this.performer) this.outlook.update();
    this.performer?.animator.advance(this.cue);
    this.announcer.announce(this.cue, this.performer?.animator.feet);
  }

  private presentStill(): void {
    this.frame.dt = 0;
    this.present();
  }

  private present(): void {
    const { controller, frame } = this;
    const share = controller.state.time * TICK_RATE - controller.state.body.steps + 1;
    frame.share = controller.state.share = share > 1 - 1e-6 ? 1 : share;
    controller.present();
    this.object.position.copy(controller.signals.position);
    this.object.rotation.y = controller.signals.facing;
    this.performer?.show(frame);
  }
}
