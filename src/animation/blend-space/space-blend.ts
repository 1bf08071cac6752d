import type { MotionSpace } from '../blend-set/blend-set.js';

/** One of the spaces that are mixed. */
export interface SpaceVariant extends MotionSpace {
  /** The bones that it may move; all, unless given. */
  readonly mask?: readonly number[];
}

/** A space with those that stances play in its place, as one character has them mixed. */
export interface BlendedSpace extends MotionSpace {
  readonly blend?: SpaceBlend;
}

/** How much of a space each stance has. All are read at one point and one phase, so they cross-fade in step. */
export class SpaceBlend {
  /** That of the set's own space, and then that of each variant. They add up to 1. */
  readonly shares: Float64Array;
  /** The place in `shares` of the largest. */
  leading = 0;
  /** Changes whenever the shares do. */
  revision = 0;

  constructor(readonly variants: readonly SpaceVariant[]) {
    this.shares = new Float64Array(1 + variants.length);
    this.shares[0] = 1;
  }
}
