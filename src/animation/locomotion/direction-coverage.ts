import { DEGREE, wrapAngle } from '../../math/angles.js';
import type { BlendSpace } from '../blend-space/blend-space.js';
import type { BlendSpacePlayer } from '../blend-space/player.js';

/** Samples further apart than this don't blend into the directions between them. */
const WIDEST_GAP = 100 * DEGREE;
/** How much nearer the other way of playing must be before it changes over. */
const MARGIN = 20 * DEGREE;

/** Each gap's first angle and its width. */
function gapsOf({ samples }: BlendSpace): number[] {
  const angles = samples
    .filter(([speed]) => speed > 0)
    .map(([, angle]) => wrapAngle(angle))
    .sort((a, b) => a - b);
  return angles.flatMap((angle, i) => {
    const width = (angles[i + 1] ?? angles[0] + 2 * Math.PI) - angle;
    return width > WIDEST_GAP ? [angle, width] : [];
  });
}

/**
 * The directions of travel that a locomotion space has clips for. Any other is made from the nearest of those,
 * played backward if that is nearer, with the legs turned the rest of the way.
 */
export class DirectionCoverage {
  readonly state = {
    /** The direction of travel, in radians to the left of the facing. */
    wanted: 0,
    /** The direction at which the space is read. */
    angle: 0,
    /** Whether its clips play backward. */
    reversed: false,
  };
  /** Those of the set's own space, and of each stance's. */
  private readonly allGaps: readonly number[][];
  private missedBy = 0;

  constructor(private readonly player: BlendSpacePlayer) {
    this.allGaps = [player.source, ...player.blend.variants].map(({ space }) => gapsOf(space));
  }

  private get gaps(): readonly number[] {
    return this.allGaps[this.player.blend.leading];
  }

  /** Sets `angle` and `reversed` from `wanted`. True if the direction of play has changed. */
  choose(mayReverse: boolean): boolean {
    const { state } = this;
    state.angle = state.wanted;
    const was = state.reversed;
    state.reversed = false;
    if (this.gaps.length === 0) return was;
    this.cover(true);
    const backward = this.missedBy;
    this.cover(false);
    state.reversed = mayReverse && backward + (was ? -MARGIN / 4 : MARGIN) < this.missedBy;
    if (state.reversed) this.cover(true);
    return state.reversed !== was;
  }

  private cover(reversed: boolean): void {
    const { gaps, state } = this;
    state.angle = wrapAngle(state.wanted + (reversed ? Math.PI : 0));
    this.missedBy = 0;
    for (let i = 0; i < gaps.length; i += 2) {
      const into = (state.angle - gaps[i] + 2 * Math.PI) % (2 * Math.PI);
      if (into >= gaps[i + 1]) continue;
      this.missedBy = Math.min(into, gaps[i + 1] - into);
      state.angle = wrapAngle(gaps[i] + (into < gaps[i + 1] / 2 ? 0 : gaps[i + 1]));
      return;
    }
  }
}
