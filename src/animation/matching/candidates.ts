import { databaseOf } from './database-of.js';
import { type FeatureGroup, GROUP_NAMES, GROUPS, WIDTH } from './features.js';
import type { MotionMatcher } from './matcher.js';
import { weighFeatures } from './query.js';
import type { RangeSampler } from './range-sampler.js';
import type { MatchingSettings } from './settings.js';

export interface MatchCandidate {
  readonly range: RangeSampler;
  readonly frame: number;
  readonly cost: number;
  readonly costs: Readonly<Record<FeatureGroup, number>>;
}

/**
 * For a matcher's last search: the frame that it went on with, and then the best frame of each of the best other
 * ranges. It looks at every frame, so it is slow.
 */
export function candidatesOf(
  { set, state }: MotionMatcher,
  settings: MatchingSettings,
  count: number,
): MatchCandidate[] {
  const { ranges, tree } = databaseOf(set);
  const { features, posed } = state.query;
  const weights = new Float64Array(WIDTH);
  weighFeatures(settings, posed, weights);
  const costOf = (slot: number, from: number, to: number): number => {
    let cost = 0;
    for (let i = from; i < to; i++) cost += weights[i] * (features[i] - tree.rows[slot * WIDTH + i]) ** 2;
    return cost;
  };
  const bests = ranges.map((range) => {
    const best = { range, frame: -1, cost: Infinity };
    if (state.chosen >= range.first && state.chosen < range.first + range.frames)
      return { range, frame: state.chosen - range.first, cost: costOf(tree.slotOf[state.chosen], 0, WIDTH) };
    for (let frame = 0; frame < range.frames; frame++) {
      const slot = tree.slotOf[range.first + frame];
      if (
        (tree.masks[slot] & state.searchMask) !== state.searchMask ||
        (tree.masks[slot] & state.excluded) !== 0
      )
        continue;
      const cost = costOf(slot, 0, WIDTH);
      if (cost < best.cost) Object.assign(best, { frame, cost });
    }
    return best;
  });
  return bests
    .filter(({ frame }) => frame >= 0)
    .sort(
      (a, b) =>
        Number(b.range === ranges[state.range]) - Number(a.range === ranges[state.range]) || a.cost - b.cost,
    )
    .slice(0, count)
    .map((best) => {
      const slot = tree.slotOf[best.range.first + best.frame];
      const costs = GROUP_NAMES.map((name) => [
        name,
        costOf(slot, GROUPS[name].at, GROUPS[name].at + GROUPS[name].size),
      ]);
      return { ...best, costs: Object.fromEntries(costs) };
    });
}
