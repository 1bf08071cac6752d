import type { Vector3 } from 'three';
import { History, type Sample } from '../history/history.js';
import { MAX_WINDOW } from '../history/window.js';
import { copyState } from '../math/copy-state.js';
import { Attitude } from './attitude.js';
import { Facing } from './facing.js';
import { FlickFilter } from './flicks.js';
import { Lean } from './lean.js';
import type { Observation } from './observation.js';
import type { HistorySettings } from './settings.js';
import { createPathSignals, type PathSignals } from './signals.js';

export interface PathSnapshot {
  samples: Sample[];
  state: PathReader['state'];
}

/** Keeps the history, and reads from it every signal that looks back. */
export class PathReader {
  readonly signals: PathSignals = createPathSignals();
  readonly history: History;
  readonly lean: Lean;
  readonly facing: Facing;
  private readonly attitude: Attitude;
  private readonly flicks: FlickFilter;
  readonly state: { signals: PathSignals; facing: Facing['state']; flicks: FlickFilter['state'] };
  private readonly fresh: PathReader['state'];

  /** `rate` is the most observations that it will be given in a second. */
  constructor(settings: HistorySettings, rate: number) {
    this.history = new History(MAX_WINDOW * rate + 2);
    this.flicks = new FlickFilter(this.history);
    this.lean = new Lean(this.history, this.flicks);
    this.facing = new Facing(this.flicks);
    this.attitude = new Attitude(this.flicks);
    this.state = { signals: this.signals, facing: this.facing.state, flicks: this.flicks.state };
    this.fresh = structuredClone(this.state);
    this.configure(settings);
  }

  configure(settings: HistorySettings): void {
    this.flicks.configure(settings.flicks);
    this.lean.configure(settings);
    this.facing.configure(settings.facing);
    this.attitude.window.configure(settings.attitude);
  }

  /** Forgets the past. With `steady` it is taken to have come here at its present velocity. */
  reset(seen: Observation, steady: boolean): void {
    copyState(this.state, this.fresh);
    this.history.clear();
    if (steady) {
      for (const age of [MAX_WINDOW, 1e-2]) {
        const position = seen.position.clone().addScaledVector(seen.velocity, -age);
        this.history.add({ time: seen.time - age, position, yaw: seen.yaw });
      }
    }
    this.history.add(seen);
    this.facing.reset(seen, !steady);
    this.signals.facing = this.facing.state.yaw.value;
  }

  observe(seen: Observation): void {
    this.history.add(seen);
    this.flicks.update(seen);
    this.facing.update(seen, this.signals);
    this.lean.update(seen, this.signals);
    this.attitude.update(this.signals);
  }

  /** Moves the past along with the character, so that the jump is no part of its path. */
  shift(offset: Vector3, seen: Observation): void {
    this.history.shift(offset);
    this.facing.state.anchor.add(offset);
    seen.position.add(offset);
  }

  snapshot(): PathSnapshot {
    return { samples: this.history.snapshot(), state: structuredClone(this.state) };
  }

  restore({ samples, state }: PathSnapshot): void {
    this.history.restore(samples);
    copyState(this.state, state);
  }
}
