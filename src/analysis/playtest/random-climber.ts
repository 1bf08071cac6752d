import type { Input } from '../../movement/inputs.js';
import { nextRandom } from '../../steering/random.js';

/** Seconds for which the key is held, or is left. */
const HOLD = { least: 0.3, most: 3 };

/** Holds `climb` and lets it go at random, whatever the other hand is doing with the keys. */
export class RandomClimber {
  private readonly random: { seed: number };
  private climb = false;
  private remaining = 0;

  constructor(seed: number) {
    // Its own stream, so that the keys are the same with it as without.
    this.random = { seed: seed + 2 ** 29 };
  }

  /** The input for a frame of `dt` seconds. */
  play(dt: number): Pick<Input, 'climb'> {
    this.remaining -= dt;
    if (this.remaining <= 0) {
      this.remaining = HOLD.least + (HOLD.most - HOLD.least) * nextRandom(this.random);
      this.climb = !this.climb;
    }
    return { climb: this.climb };
  }
}
