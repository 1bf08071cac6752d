import type { Vector3 } from 'three';
import { Character } from '../character/character.js';
import type { Preset } from '../character/settings.js';
import { TICK, TICK_RATE } from '../movement/body.js';
import type { Input } from '../movement/controls.js';
import type { CustomMode } from '../movement/custom.js';
import type { Signals } from '../prediction/signals.js';
import type { Point } from '../settings/arguments.js';
import { InputError, quote } from '../settings/input-error.js';
import { type Level, readLevel } from '../take/level.js';
import { Stage } from '../take/stage.js';
import type { World } from '../world/world.js';
import { type Moment, type Outcome, outcomeOf } from './outcome.js';

export interface RehearsalOptions {
  /** Your own world; or boxes as in a take, or a built-in level's name. The default is a flat floor. */
  world?: World;
  level?: Level | string;
  preset?: Preset;
  position?: Point;
  /** Radians. */
  yaw?: number;
  modes?: readonly CustomMode[];
}

/** Seconds after which a rehearsal gives up waiting. The longest stop that the settings allow takes 120. */
const PATIENCE = { stop: 130, landing: 30, wall: 30 };

/** Scripts a character's input, tick by tick, and sets what it predicted beside what then happened. */
export class Rehearsal {
  readonly character: Character;
  private readonly stage: Stage;
  private input: Input = {};

  constructor({ world, level, ...options }: RehearsalOptions = {}) {
    this.stage = new Stage(readLevel(level));
    this.character = new Character({ ...options, world: world ?? this.stage.world });
  }

  get signals(): Signals {
    return this.character.signals;
  }

  /** Holds an input for some seconds. A function is asked at each tick, with the seconds held so far. */
  hold(input: Input | ((seconds: number) => Input), seconds: number): this {
    if (!(seconds >= 0 && seconds < Infinity))
      throw new InputError(`hold: expected seconds, got ${quote(seconds)}`);
    for (let tick = 0; tick < Math.round(seconds * TICK_RATE); tick++) {
      this.input = typeof input === 'function' ? input(tick * TICK) : input;
      this.tick(this.input);
    }
    return this;
  }

  /** Presses jump for one tick, and keeps the rest of the input. */
  jump(): this {
    this.tick({ ...this.input, jump: true });
    return this;
  }

  /** Releases the stick and runs until the character rests, or leaves the ground. */
  stop(): Outcome {
    const { signals } = this;
    if (signals.mode !== 'ground')
      throw new InputError('stop: the character is not on the ground; land first');
    this.input = {};
    const predicted = this.foreseen(signals.stop);
    const ended = this.runUntil(
      () => signals.mode !== 'ground' || signals.velocity.lengthSq() === 0,
      PATIENCE.stop,
    );
    return outcomeOf('stop', predicted, signals.mode === 'ground' ? ended : null);
  }

  /** Holds an input, by default the last one, until the flight ends or meets a steep slope. */
  land(input: Input = this.input): Outcome {
    const { signals, character } = this;
    if (signals.mode === 'ground' || signals.mode === 'swim')
      throw new InputError('land: the character is not in the air; jump or fall first');
    this.input = input;
    character.update(0, input);
    const predicted = this.foreseen(signals.landing);
    const { touchdown } = character.controller.state.body;
    const start = signals.time;
    const ended = this.runUntil(() => touchdown.happened && signals.time > start, PATIENCE.landing);
    return outcomeOf('landing', predicted, ended && { time: ended.time, point: touchdown.position.clone() });
  }

  /** Holds an input, by default the last one, until it meets a wall. The prediction is the first that it makes. */
  hitWall(input: Input = this.input): Outcome {
    const { signals, character } = this;
    this.input = input;
    character.update(0, input);
    const { wall } = character.controller.state.body;
    this.runUntil(() => signals.wall !== null, PATIENCE.wall);
    const predicted = this.foreseen(signals.wall);
    const ended = predicted && this.runUntil(() => wall.happened, PATIENCE.wall);
    return outcomeOf('wall', predicted, ended && { time: ended.time, point: wall.position.clone() });
  }

  private tick(input: Input): void {
    this.stage.moveTo(this.signals.time + TICK);
    this.character.update(TICK, input);
  }

  private foreseen(prediction: { time: number; point: Vector3 } | null): Moment | null {
    return prediction && { time: prediction.time, point: prediction.point.clone() };
  }

  private runUntil(done: () => boolean, patience: number): Moment | null {
    for (let tick = 0; tick <= patience * TICK_RATE; tick++) {
      if (done()) return { time: tick * TICK, point: this.signals.position.clone() };
      this.tick(this.input);
    }
    return null;
  }
}
