import { Body, isFlying } from '../movement/body.js';
import type { Controls } from '../movement/controls.js';
import type { Mover } from '../movement/mover.js';
import { foreseeBend } from './bend.js';
import { HeldPath } from './held-path.js';
import { describeTouchdown, LandingWatch } from './landing.js';
import type { Observation } from './observation.js';
import { PivotWatch } from './pivot.js';
import type { HistorySettings } from './settings.js';
import {
  createLanding,
  type Landing,
  type Pivot,
  type Prediction,
  type Signals,
  type Start,
  type Wall,
} from './signals.js';
import { StartWatch } from './start.js';
import { StopPredictor } from './stop.js';
import { createWall, describeWall, WALL_HORIZON, WallWatch } from './wall.js';

/** A body, the input that it is taken to hold, and the instant that predictions are counted from. */
export interface Standpoint {
  readonly body: Body;
  readonly controls: Controls;
  /** How far through the body's last step the instant is, 0 to 1. */
  readonly share: number;
}

type Instant = Pick<Signals, 'mode' | 'position' | 'velocity'>;

/** Every signal that looks ahead. None is worked out until it is read. */
export class Foresight {
  private readonly landings = new LandingWatch();
  private readonly walls = new WallWatch();
  private readonly starts: StartWatch;
  private readonly pivots = new PivotWatch();
  private readonly held: HeldPath;
  /** These two end as soon as the velocity settles, so each has a run of its own, which is cheap to begin again. */
  private readonly startPath: HeldPath;
  private readonly pivotPath: HeldPath;
  protected readonly stops: StopPredictor;
  private readonly justLanded = createLanding();
  private readonly touchedWall = createWall();
  private readonly supposed = new Body();

  constructor(
    readonly mover: Mover,
    readonly from: Standpoint,
    private readonly now: Instant,
  ) {
    this.starts = new StartWatch(mover.interval);
    this.held = new HeldPath(mover, [this.landings, this.walls]);
    this.startPath = new HeldPath(mover, [this.starts]);
    this.pivotPath = new HeldPath(mover, [this.pivots]);
    this.stops = new StopPredictor(mover);
  }

  forget(): void {
    this.held.forget();
    this.startPath.forget();
    this.pivotPath.forget();
    this.stops.forget();
  }

  /** Call before each real step. */
  expect(): void {
    this.held.expect(this.from.controls);
    this.startPath.expect(this.from.controls);
    this.pivotPath.expect(this.from.controls);
    this.stops.expect(this.from.controls);
  }

  landing(): Landing | null {
    const { body, controls, share } = this.from;
    if (!isFlying(this.now.mode)) return null;
    if (share < 1 && body.touchdown.happened) {
      this.justLanded.time = Math.max(0, body.touchdown.fraction - share) * this.mover.interval;
      return describeTouchdown(body, this.justLanded);
    }
    return this.held.find(this.landings, body, controls) ? this.timed(this.landings) : null;
  }

  wall(): Wall | null {
    const { body, controls, share } = this.from;
    const imminent = body.wall.happened && body.wall.fraction > share;
    this.walls.horizon = WALL_HORIZON;
    if (!imminent && this.held.find(this.walls, body, controls)) return this.timed(this.walls);
    if (!body.wall.happened) return null;
    this.touchedWall.time = Math.max(0, body.wall.fraction - share) * this.mover.interval;
    return describeWall(body.wall, this.touchedWall);
  }

  /** The next wall within the settings' lead. A changing stick makes every step ahead count, so it looks no further. */
  nearWall(settings: HistorySettings): Wall | null {
    this.walls.horizon = settings.wallLead;
    return this.held.find(this.walls, this.from.body, this.from.controls) ? this.timed(this.walls) : null;
  }

  /** Tells an observation of a wall that is about to turn the path. */
  foreseeBend(seen: Observation, settings: HistorySettings): void {
    foreseeBend(seen, this.nearWall(settings), settings);
  }

  start(): Start | null {
    const { body, controls, share } = this.from;
    if (body.mode !== 'ground' || controls.released) return null;
    if (!this.startPath.find(this.starts, body, controls)) return null;
    const { x, z } = this.now.velocity;
    const speed = Math.sqrt(x * x + z * z);
    const start = this.timed(this.starts);
    if (start.speed <= speed + 1e-6) return null;
    this.starts.measureFrom(body);
    start.distance += speed * (1 - share) * this.mover.interval;
    return start;
  }

  pivot(): Pivot | null {
    const { body, controls } = this.from;
    if (body.mode !== 'ground' || body.velocity.x * controls.x + body.velocity.z * controls.z >= -1e-9)
      return null;
    return this.pivotPath.find(this.pivots, body, controls) ? this.timed(this.pivots) : null;
  }

  stop(): Prediction | null {
    const { body, controls, share } = this.from;
    if (this.now.mode !== 'ground') return null;
    if (share === 1 || controls.released) {
      if (!this.stops.find(body, controls)) return null;
      const stop = this.timed(this.stops);
      if (this.now.velocity.lengthSq() === 0) stop.time = 0;
      return stop;
    }
    // A stick that is already released acts from the step's end, but a supposed release starts at this instant.
    this.supposed.copy(body).position.copy(this.now.position);
    this.supposed.velocity.copy(this.now.velocity);
    const rests = this.stops.find(this.supposed, controls);
    this.stops.forget();
    this.stops.found.time = (this.stops.at - body.steps) * this.mover.interval;
    return rests ? this.stops.found : null;
  }

  private timed<T extends Prediction>({ at, found }: { at: number; found: T }): T {
    const { body, share } = this.from;
    found.time = Math.max(0, at - (body.steps - 1 + share)) * this.mover.interval;
    return found;
  }
}
