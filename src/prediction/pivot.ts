import { Vector3 } from 'three';
import type { Body } from '../movement/body.js';
import type { InputState } from '../movement/input-state.js';
import type { EventDetector, PreviousStep } from './run-ahead.js';
import type { Pivot } from './signals.js';

/** Watches for the moment at which a body that goes against the stick begins to go with it. */
export class PivotDetector implements EventDetector {
  at = Infinity;
  readonly horizon = 5;
  searching = false;
  readonly found: Pivot = { time: 0, point: new Vector3(), confidence: 1, side: 1 };
  private readonly stick = new Vector3();

  begin({ mode, velocity }: Body, input: InputState): void {
    const { x, z } = input.getStick(this.stick);
    this.searching = mode === 'ground' && velocity.dot(this.stick) < -1e-9;
    // Straight back goes round to the left, as the facing does.
    this.found.side = x * velocity.z - z * velocity.x < -1e-6 ? -1 : 1;
  }

  inspect({ steps, mode, position, velocity }: Body, before: PreviousStep): void {
    const now = velocity.dot(this.stick);
    this.searching = mode === 'ground' && now < -1e-9;
    if (this.searching || mode !== 'ground') return;
    const then = before.velocity.dot(this.stick);
    const fraction = Math.min(1, then / (then - now));
    this.at = steps - 1 + fraction;
    this.found.point.lerpVectors(before.position, position, fraction);
  }
}
