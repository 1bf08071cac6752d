import type { Character } from '../character/character.js';
import type { Preset } from '../character/settings.js';
import type { Tracker } from '../character/tracker.js';
import type { OwnController } from '../movement/controller-mover.js';
import type { Input } from '../movement/inputs.js';
import type { AnyMove, MoveInputs } from '../movement/move.js';
import { OWN_MOVES_OPTIONS, type OwnMoves } from '../movement/move-set.js';
import type { Signals } from '../prediction/signals.js';
import type { Point } from '../settings/arguments.js';
import { InputError, quote } from '../settings/input-error.js';
import { type OptionNames, warnOfUnknownOptions } from '../settings/options.js';
import { readLevel } from '../take/level.js';
import type { Level } from '../take/level-data.js';
import { LevelInstance } from '../take/level-instance.js';
import type { World } from '../world/world.js';
import { type Moment, type Outcome, outcomeOf } from './outcome.js';
import { CharacterSubject, ControllerSubject } from './subjects.js';

export interface RehearsalOptions<Moves extends AnyMove = AnyMove> extends OwnMoves<Moves> {
  /** Your own world, in place of a `level`. */
  world?: World;
  /** Boxes as in a take, or a built-in level's name. The default is a flat floor. */
  level?: Level | string;
  preset?: Preset;
  position?: Point;
  /** Radians. */
  yaw?: number;
  /** Your own movement function, which is run in place of Forestep's. */
  controller?: OwnController;
}

const REHEARSAL_OPTIONS: OptionNames<RehearsalOptions> = {
  world: true,
  level: true,
  preset: true,
  position: true,
  yaw: true,
  controller: true,
  ...OWN_MOVES_OPTIONS,
};
/** Seconds after which a rehearsal gives up waiting. The longest stop that the settings allow takes 120. */
const PATIENCE = { stop: 130, landing: 30, wall: 30 };

type Scripted<Moves> = Input & MoveInputs<Moves>;

/** Scripts input tick by tick, for a character or your own controller, and sets what was predicted beside what happened. */
export class Rehearsal<Moves extends AnyMove = never> {
  private readonly subject: CharacterSubject<Moves> | ControllerSubject;
  private readonly level: LevelInstance;
  private input: Input = {};

  constructor(options: RehearsalOptions<Moves> = {}) {
    warnOfUnknownOptions('Rehearsal', options, REHEARSAL_OPTIONS);
    const { level, preset, position, yaw, moves, modes, controller } = options;
    if (controller && (moves || modes))
      throw new InputError(
        "controller: it takes the place of Forestep's movement, so it can't have moves or modes",
      );
    this.level = new LevelInstance(readLevel(level));
    const setup = { world: options.world ?? this.level.world, preset, position, yaw, moves, modes };
    this.subject =
      controller === undefined ? new CharacterSubject(setup) : new ControllerSubject(controller, setup);
  }

  get character(): Character<Moves> {
    if (this.subject instanceof CharacterSubject) return this.subject.character;
    throw new InputError(
      'character: a rehearsal of your own controller has none; use its tracker or its signals',
    );
  }

  /** What watches your `controller`. */
  get tracker(): Tracker {
    if (this.subject instanceof ControllerSubject) return this.subject.tracker;
    throw new InputError('tracker: only a rehearsal with a controller has one; use its character');
  }

  get signals(): Signals {
    return this.subject.signals;
  }

  /** Holds an input for some seconds. A function is asked at each tick, with the seconds held so far. */
  hold(input: Scripted<Moves> | ((seconds: number) => Scripted<Moves>), seconds: number): this {
    if (!(seconds >= 0 && seconds < Infinity))
      throw new InputError(`hold: expected seconds, got ${quote(seconds)}`);
    const { interval } = this.subject;
    for (let tick = 0; tick < Math.round(seconds / interval); tick++) {
      this.input = typeof input === 'function' ? input(tick * interval) : input;
      this.tick(this.input);
    }
    return this;
  }

  /** Presses jump for one tick, and keeps the rest of the input. */
  jump(): this {
    this.tick({ ...this.input, jump: true });
    return this;
  }

  /** Releases the stick and runs until the body rests, or leaves the ground. */
  stop(): Outcome {
    const { signals, restSpeed } = this.subject;
    if (signals.mode !== 'ground')
      throw new InputError('stop: the character is not on the ground; land first');
    this.input = { ...this.input, move: undefined, jump: false };
    const predicted = momentOf(signals.stop);
    const rests = (): boolean => Math.hypot(signals.velocity.x, signals.velocity.z) <= restSpeed;
    const ended = this.runUntil(() => signals.mode !== 'ground' || rests(), PATIENCE.stop);
    return this.outcome('stop', predicted, signals.mode === 'ground' ? ended : null);
  }

  /** Holds an input, by default the last one, until the flight ends or meets a steep slope. */
  land(input?: Scripted<Moves>): Outcome {
    const { signals, body } = this.subject;
    if (signals.mode === 'ground' || signals.mode === 'swim')
      throw new InputError('land: the character is not in the air; jump or fall first');
    this.keep(input);
    const predicted = momentOf(signals.landing);
    const { touchdown } = body;
    const start = signals.time;
    const ended = this.runUntil(() => touchdown.happened && signals.time > start, PATIENCE.landing);
    return this.outcome(
      'landing',
      predicted,
      ended && { time: ended.time, point: touchdown.position.clone() },
    );
  }

  /** Holds an input, by default the last one, until it meets a wall. The prediction is the first that it makes. */
  hitWall(input?: Scripted<Moves>): Outcome {
    const { signals, body } = this.subject;
    this.keep(input);
    this.runUntil(() => (signals.wall?.confidence ?? 0) > 0, PATIENCE.wall);
    const predicted = momentOf(signals.wall);
    const ended = predicted && this.runUntil(() => body.wall.happened, PATIENCE.wall);
    return this.outcome('wall', predicted, ended && { time: ended.time, point: body.wall.position.clone() });
  }

  private keep(input: Input = this.input): void {
    this.input = input;
    this.subject.hold(input);
  }

  private tick(input: Input): void {
    this.level.moveTo(this.signals.time + this.subject.interval);
    this.subject.step(input);
  }

  private runUntil(done: () => boolean, patience: number): Moment | null {
    const { interval } = this.subject;
    for (let tick = 0; tick * interval <= patience; tick++) {
      if (done()) return { time: tick * interval, point: this.signals.position.clone() };
      this.tick(this.input);
    }
    return null;
  }

  private outcome(what: string, predicted: Moment | null, actual: Moment | null): Outcome {
    return outcomeOf(what, predicted, actual, this.subject.interval);
  }
}

function momentOf(prediction: Moment | null): Moment | null {
  return prediction && { time: prediction.time, point: prediction.point.clone() };
}
