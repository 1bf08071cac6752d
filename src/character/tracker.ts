import { Vector3 } from 'three';
import { copyState } from '../math/copy-state.js';
import { MOVEMENT } from '../movement/settings.js';
import { Observation } from '../prediction/observation.js';
import { PathReader, type PathSnapshot } from '../prediction/path-reader.js';
import { HISTORY } from '../prediction/settings.js';
import type { PathSignals } from '../prediction/signals.js';
import { type Overrides, resolve, type Values } from '../settings/declare.js';
import { checkAngle, checkStep, type Point, readPoint } from './arguments.js';

const TRACKER = { history: HISTORY, movement: MOVEMENT };

export type TrackerPreset = Overrides<Values<typeof TRACKER>>;

/** Looks in a second beyond which some are passed over, so that the history always spans its windows. */
const MAX_RATE = 250;
/** A position further than this from where the velocity led is a teleport: metres, and more for each second. */
const LEAP = 1;
const LEAP_RATE = 30;

export interface TrackerSnapshot {
  /** @internal */
  seen: Observation;
  /** @internal */
  path: PathSnapshot;
  readonly time: number;
}

const next = new Vector3();
const leap = new Vector3();

/** Lean, facing and attitude for anything that moves, from its positions alone. */
export class Tracker {
  private readonly path: PathReader;
  private readonly seen = new Observation();
  private values: Values<typeof TRACKER>;

  constructor(preset?: TrackerPreset) {
    this.values = resolve(TRACKER, preset);
    this.path = new PathReader(this.values.history, MAX_RATE);
  }

  get signals(): Readonly<PathSignals> {
    return this.path.signals;
  }

  get velocity(): Vector3 {
    return this.seen.velocity;
  }

  /** Call once a frame, at any rate. A jump in position is taken for a teleport, and the motion carries on. */
  update(dt: number, position: Point, yaw: number = this.seen.yaw): void {
    checkStep(dt);
    checkAngle('yaw', yaw);
    readPoint('position', position, next);
    const { seen, path } = this;
    const { history } = path;
    seen.yaw = yaw;
    seen.gravity = this.values.movement.gravity;
    if (history.count === 0) {
      seen.position.copy(next);
      seen.velocity.set(0, 0, 0);
      path.reset(seen, false);
      return;
    }
    seen.time += dt;
    seen.dt = seen.time - history.back(0).time;
    if (seen.dt < 1 / MAX_RATE) return;

    leap.subVectors(next, seen.position).addScaledVector(seen.velocity, -seen.dt);
    if (leap.length() > LEAP + LEAP_RATE * seen.dt) path.shift(leap, seen);
    seen.velocity.subVectors(next, seen.position).divideScalar(seen.dt);
    seen.position.copy(next);
    path.observe(seen);
  }

  configure(preset: TrackerPreset): void {
    this.values = resolve(TRACKER, preset, this.values);
    this.path.configure(this.values.history);
  }

  /** Forgets the past. */
  reset(): void {
    this.path.history.clear();
  }

  snapshot(): TrackerSnapshot {
    return { time: this.seen.time, seen: structuredClone(this.seen), path: this.path.snapshot() };
  }

  restore({ seen, path }: TrackerSnapshot): void {
    copyState(this.seen, seen);
    this.path.restore(path);
  }
}
