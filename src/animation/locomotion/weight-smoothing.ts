import { HALFWAY } from '../../math/smoothing.js';
import type { BlendSpacePlayer } from '../blend-space/player.js';

/** A weight that is on its way out is dropped below this, to spare its clip's sampling. */
const GONE = 2e-3;

/**
 * A blend space's weights have a corner at each sample, and a point that crosses one quickly jerks the arms. So each
 * weight follows through a critically damped spring.
 */
export class WeightSmoothing {
  readonly state;
  private readonly goals: Float64Array;

  constructor(private readonly player: BlendSpacePlayer) {
    const { length } = player.weights;
    this.goals = new Float64Array(length);
    this.state = {
      weights: new Float64Array(length),
      velocities: new Float64Array(length),
      /** Seconds. With 0 the weights are taken at once. */
      halfLife: 0,
    };
  }

  /** Sets the player's weights, in place of its own `weigh`. */
  advance({ dt }: { readonly dt: number }): void {
    const { goals, player } = this;
    const { weights, velocities, halfLife } = this.state;
    player.weigh(goals);
    const rate = HALFWAY / Math.max(1e-6, halfLife);
    const decay = Math.exp(-rate * dt);
    let total = 0;
    for (let i = 0; i < goals.length; i++) {
      if (goals[i] === 0 && weights[i] === 0) continue;
      const gap = weights[i] - goals[i];
      const slope = velocities[i] + gap * rate;
      weights[i] = goals[i] + (gap + slope * dt) * decay;
      velocities[i] = (velocities[i] - slope * rate * dt) * decay;
      if (goals[i] === 0 && weights[i] < GONE) weights[i] = velocities[i] = 0;
      total += weights[i];
    }
    for (let i = 0; i < goals.length; i++) player.weights[i] = weights[i] / total;
  }
}
