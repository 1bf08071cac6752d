import type { Carry } from '../math/carry.js';
import type { Limits } from '../movement/limits.js';
import type { Foresight } from '../prediction/foresight.js';
import type { Outlook } from '../prediction/outlook.js';
import type { Signals, Wall } from '../prediction/signals.js';
import type { Future, TrajectoryPoint } from '../prediction/trajectory.js';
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
  /** How a platform has moved the character in this step. */
  readonly carry: Carry;
  readonly outlook: Readonly<Pick<Outlook, 'turn' | 'spin'>>;
  /** The input that is taken to be held, and the movement that is run ahead under it. */
  readonly foresight: Pick<Foresight, 'from' | 'mover'>;
  /** The path ahead. It costs more than many steps of animation, so only a search asks for it. */
  trace(times: readonly number[], future: Future, target: TrajectoryPoint[]): void;
  /** The signals' wall, if it is near enough to act on. Looking less far ahead costs less. */
  nearWall(): Wall | null;
}
