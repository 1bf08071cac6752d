import { History, type Sample } from '../history/history.js';
import { MAX_WINDOW } from '../history/window.js';
import { DEGREE } from '../math/angles.js';
import type { Carry } from '../math/carry.js';
import { copyState } from '../math/copy-state.js';
import { Attitude } from './attitude.js';
import { Bend } from './bend.js';
import { Facing } from './facing.js';
import { FlickFilter } from './flicks.js';
import { Lean } from './lean.js';
import { ModeWindows } from './mode-windows.js';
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
  readonly windows = new ModeWindows();
  readonly flicks: FlickFilter;
  readonly state: { signals: PathSignals; parts: object[] };
  settings!: HistorySettings;
  private readonly bend = new Bend();
  private readonly lean: Lean;
  private readonly facing: Facing;
  private readonly attitude: Attitude;
  private readonly fresh: PathReader['state'];

  /** `rate` is the most observations that it will be given in a second. */
  constructor(
    settings: HistorySettings,
    readonly rate: number,
  ) {
    const { windows, bend } = this;
    this.history = new History(MAX_WINDOW * rate + 2);
    this.flicks = new FlickFilter(this.history);
    this.lean = new Lean(this.history, this.flicks, windows.lean, bend.state);
    this.facing = new Facing(this.flicks, windows.facing, bend.state);
    this.attitude = new Attitude(this.flicks, windows.attitude);
    this.state = {
      signals: this.signals,
      parts: [this.facing, this.flicks, windows, bend].map((part) => part.state),
    };
    this.fresh = structuredClone(this.state);
    this.configure(settings);
  }

  configure(settings: HistorySettings): void {
    this.settings = settings;
    this.windows.configure(settings);
    this.flicks.configure(settings.flicks);
    this.lean.configure(settings);
    this.facing.configure(settings.facing);
  }

  /** Forgets the past. With `steady` it is taken to have come here at its present velocity. */
  reset(seen: Observation, steady: boolean): void {
    this.restore({ samples: [], state: this.fresh });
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
    const { signals } = this;
    const { lean, pitch } = signals;
    this.history.add(seen);
    this.windows.update(seen);
    this.flicks.update(seen);
    this.bend.update(seen);
    this.facing.update(seen, signals);
    this.lean.update(seen, signals);
    this.attitude.update(signals);
    this.history.back(0).facing = signals.facing;
    // Water can stop a body in its own length, which swings the path's direction faster than a body turns.
    const afloat = seen.mode === 'glide' || seen.mode === 'swim' ? 1 : this.windows.afloat;
    if (afloat === 0) return;
    const most = (this.settings.attitude.maxRate * DEGREE * seen.dt) / afloat;
    signals.lean = Math.min(lean + most, Math.max(lean - most, signals.lean));
    signals.pitch = Math.min(pitch + most, Math.max(pitch - most, signals.pitch));
  }

  /** Moves the past along with the character, so that the move is no part of its path. */
  carry(carry: Carry): void {
    this.history.carry(carry);
    this.facing.carry(carry);
    this.bend.state.yaw += carry.turn;
  }

  /** Becomes a twin of another reader, to be fed a future. */
  copy(other: PathReader): void {
    if (this.settings !== other.settings) this.configure(other.settings);
    this.restore({
      samples: Array.from({ length: other.history.count }, (_, i) => other.history.back(i)),
      state: other.state,
    });
  }

  snapshot(): PathSnapshot {
    return { samples: this.history.snapshot(), state: structuredClone(this.state) };
  }

  restore({ samples, state }: PathSnapshot): void {
    this.history.restore(samples);
    copyState(this.state, state);
    this.windows.mix();
  }
}
