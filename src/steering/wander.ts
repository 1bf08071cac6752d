import type { Vector3 } from 'three';
import type { Agent } from './behaviours.js';
import { nextRandom } from './random.js';

/** A meander on the level: a point that drifts round a circle held out ahead. The same seed gives the same walk. */
export class Wander {
  /** All that it remembers: copy it to take a snapshot. Its fields are no stable format. */
  readonly state = { seed: 0, angle: 0 };

  /** `reach` is the circle's radius over its distance ahead; `jitter` is the radians that the point drifts in a second. */
  constructor(
    seed = 1,
    public reach = 0.5,
    public jitter = 2,
  ) {
    this.state.seed = seed >>> 0;
  }

  wish(agent: Agent, dt: number, wish: Vector3): Vector3 {
    const { state } = this;
    // A random walk spreads with the root of time, so the frame rate doesn't change how much it wanders.
    state.angle += (2 * nextRandom(state) - 1) * this.jitter * Math.sqrt(3 * dt);
    const turn = Math.atan2(this.reach * Math.sin(state.angle), 1 + this.reach * Math.cos(state.angle));
    const yaw = Math.atan2(agent.velocity.x, agent.velocity.z) + turn;
    return wish.set(Math.sin(yaw), 0, Math.cos(yaw)).multiplyScalar(agent.maxSpeed);
  }
}
