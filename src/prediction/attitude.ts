import { Vector3 } from 'three';
import { Acceleration } from '../history/means.js';
import type { Window } from '../history/window.js';
import type { FlickFilter } from './flicks.js';
import type { PathSignals } from './signals.js';

/** Below this speed, in m/s, the path's direction means less and less, and both signals fade to zero. */
const SLOW = 0.5;

/** The pitch of the filtered path, and how fast its heading turns. */
export class Attitude {
  private readonly velocity = new Vector3();
  private readonly acceleration = new Acceleration();

  constructor(
    private readonly filter: FlickFilter,
    private readonly window: Window,
  ) {}

  /** Sets `pitch`, `pitchRate` and `yawRate`. */
  update(signals: PathSignals): void {
    const { x, y, z } = this.filter.velocityOver(this.window, this.velocity);
    const { across, alongX, alongZ, up } = this.filter.accelerationOver(this.window, this.acceleration);
    const level = x * x + z * z;
    signals.pitch = Math.atan2(y, Math.sqrt(Math.max(level, SLOW * SLOW - y * y)));
    const rising = up * level - y * (alongX * x + alongZ * z);
    signals.pitchRate =
      rising / (Math.sqrt(Math.max(level, SLOW * SLOW)) * Math.max(level + y * y, SLOW * SLOW));
    // Near the vertical the least sideways push swings the heading right round, so it fades there too.
    signals.yawRate = (across * Math.sqrt(level)) / Math.max(level, SLOW * SLOW, (y * y) / 16);
  }
}
