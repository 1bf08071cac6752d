import type { Box3 } from 'three';

/** Boxes side by side in one array, since a walk through objects misses the processor's cache. */
export class BoundsList {
  count = 0;
  private bounds = new Float64Array(6 * 32);

  push({ min, max }: Box3): void {
    const at = 6 * this.count++;
    if (at === this.bounds.length) {
      const grown = new Float64Array(2 * at);
      grown.set(this.bounds);
      this.bounds = grown;
    }
    const { bounds } = this;
    bounds[at] = min.x;
    bounds[at + 1] = min.y;
    bounds[at + 2] = min.z;
    bounds[at + 3] = max.x;
    bounds[at + 4] = max.y;
    bounds[at + 5] = max.z;
  }

  /** The first from `from` and before `to` that touches a box; `to` if none does. */
  findTouching({ min, max }: Box3, from: number, to: number): number {
    const { bounds } = this;
    for (let i = from, at = 6 * from; i < to; i++, at += 6) {
      if (bounds[at] > max.x || bounds[at + 3] < min.x || bounds[at + 2] > max.z || bounds[at + 5] < min.z)
        continue;
      if (bounds[at + 1] <= max.y && bounds[at + 4] >= min.y) return i;
    }
    return to;
  }
}
