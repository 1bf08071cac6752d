import { Window } from '../history/window.js';
import { MODES } from '../movement/body.js';
import type { Observation } from './observation.js';
import type { HistorySettings } from './settings.js';

const SIGNALS = ['lean', 'facing', 'attitude'] as const;

/** The window of each signal. At a change of mode it fades to that mode's own; the history is never cut. */
export class ModeWindows {
  readonly lean = new Window({ window: 1, bias: 0 });
  readonly facing = new Window({ window: 1, bias: 0 });
  readonly attitude = new Window({ window: 1, bias: 0 });
  /** The share of each mode. */
  readonly state = Float64Array.of(1, 0, 0, 0);
  private tables: { target: Window; byMode: Window[] }[] = [];
  private halfLife = 1;

  configure(settings: HistorySettings): void {
    this.halfLife = settings.modeFade;
    this.tables = SIGNALS.map((signal) => {
      const ground = new Window(settings[signal]);
      const byMode = MODES.map((mode) => {
        const { window = null, bias = null } = mode === 'ground' ? {} : settings[mode][signal];
        if (window === null && bias === null) return ground;
        return new Window({ window: window ?? settings[signal].window, bias: bias ?? settings[signal].bias });
      });
      return { target: this[signal], byMode };
    });
    this.mix();
  }

  /** The share of glide and swim together. */
  get afloat(): number {
    return this.state[2] + this.state[3];
  }

  update(observation: Observation): void {
    const shares = this.state;
    const own = MODES.indexOf(observation.mode);
    if (shares[own] === 1) return;
    const kept = shares[own] > 0.9999 ? 0 : Math.exp((-Math.LN2 * observation.dt) / this.halfLife);
    for (let i = 0; i < shares.length; i++) shares[i] *= kept;
    shares[own] += 1 - kept;
    this.mix();
  }

  mix(): void {
    for (let i = 0; i < this.tables.length; i++) this.tables[i].target.mix(this.tables[i].byMode, this.state);
  }
}
