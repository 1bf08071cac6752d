import { Vector3 } from 'three';
import type { Body } from '../movement/body.js';
import type { EventDetector } from './run-ahead.js';
import type { ActionSignal } from './signals.js';

/** Seconds ahead that the end of an action is looked for. A longer one is taken to end there. */
const ACTION_HORIZON = 60;

/** Watches for the end of the action in hand, or of its present loop. */
export class ActionDetector implements EventDetector {
  at = Infinity;
  readonly horizon = ACTION_HORIZON;
  readonly found: ActionSignal = { name: '', progress: 0, time: 0, end: new Vector3() };
  /** The last step that was still the action's. */
  last = 0;
  private progress = 0;

  get searching(): boolean {
    return this.at === Infinity;
  }

  begin({ action, steps, position }: Body): void {
    this.found.name = action.name ?? '';
    this.found.end.copy(position);
    this.progress = action.progress;
    this.last = steps;
  }

  inspect({ action, steps, position }: Body): void {
    const goesOn = action.name === this.found.name;
    if (goesOn) {
      this.found.end.copy(position);
      this.last = steps;
    }
    if (!goesOn || action.progress >= 1 || action.progress < this.progress) this.at = steps;
    this.progress = action.progress;
  }
}
