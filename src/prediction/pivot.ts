import { Vector3 } from 'three';
import type { Body } from '../movement/body.js';
import type { Controls } from '../movement/controls.js';
import type { Before, Watch } from './held-path.js';
import type { Pivot } from './signals.js';

/** Watches for the moment at which a body that goes against the stick begins to go with it. */
export class PivotWatch implements Watch {
  at = Infinity;
  readonly horizon = 5;
  open = false;
  readonly found: Pivot = { time: 0, point: new Vector3(), confidence: 1, side: 1 };
  private readonly stick = new Vector3();

  begin({ mode, velocity }: Body, controls: Controls): void {
    this.stick.x = controls.x;
    this.stick.z = controls.z;
    this.open = mode === 'ground' && velocity.dot(this.stick) < -1e-9;
    // Straight back goes round to the left, as the facing does.
    this.found.side = controls.x * velocity.z - controls.z * velocity.x < -1e-6 ? -1 : 1;
  }

  see({ steps, mode, position, velocity }: Body, before: Before): void {
    const now = velocity.dot(this.stick);
    this.open = mode === 'ground' && now < -1e-9;
    if (this.open || mode !== 'ground') return;
    const then = before.velocity.dot(this.stick);
    const fraction = Math.min(1, then / (then - now));
    this.at = steps - 1 + fraction;
    this.found.point.lerpVectors(before.position, position, fraction);
  }
}
