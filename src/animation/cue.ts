import type { Limits } from '../movement/limits.js';
import type { Signals } from '../prediction/signals.js';
import type { Collider } from '../world/world.js';
import type { AnimationSettings } from './settings.js';

/** Everything that one step of the animation is given. */
export interface Cue {
  /** Seconds since the step before. */
  dt: number;
  readonly signals: Signals;
  settings: AnimationSettings;
  limits: Limits;
  /** For finding the ground under the feet. */
  readonly probe: Pick<Collider, 'raycast'>;
}
