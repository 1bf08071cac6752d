import { Vector3 } from 'three';
import { Acceleration } from '../history/means.js';
import { Window } from '../history/window.js';
import type { FlickFilter } from './flicks.js';
import type { PathSignals } from './signals.js';

/** Below this speed, in m/s, the path's direction means less and less, and both signals fade to zero. */
const SLOW = 0.5;

/** The pitch of the filtered path, and how fast its heading turns. */
export class Attitude {
  readonly window = new Window({ window: 1, bias: 0 });
  private readonly velocity = new Vector3();
  private readonly acceleration = new Acceleration();

  constructor(private readonly filter: FlickFilter) {}

  /** Sets `pitch` and `yawRate`. */
  update(signals: PathSignals): void {
    const { x, y, z } = this.filter.velocityOver(this.window, this.velocity);
    const { across } = this.filter.accelerationOver(this.window, this.acceleration);
    const level = x * x + z * z;
    signals.pitch = Math.atan2(y, Math.sqrt(Math.max(level, SLOW * SLOW - y * y)));
    // Near the vertical the least sideways push swings the heading right round, so it fades there too.
    signals.yawRate = (across * Math.sqrt(level)) / Math.max(level, SLOW * SLOW, (y * y) / 16);
  }
}
