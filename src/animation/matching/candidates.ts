import type { Cut } from './cut.js';
import { databaseOf } from './database-of.js';
import { GROUP_NAMES, GROUPS, type Group, WIDTH } from './features.js';
import type { Matcher } from './matcher.js';
import { weigh } from './query.js';
import type { MatchingSettings } from './settings.js';

export interface Candidate {
  readonly cut: Cut;
  readonly frame: number;
  readonly cost: number;
  readonly costs: Readonly<Record<Group, number>>;
}

/**
 * For a matcher's last search: the frame that it went on with, and then the best frame of each of the best other
 * cuts. It looks at every frame, so it is slow.
 */
export function candidatesOf(
  { set, state }: Matcher,
  settings: MatchingSettings,
  count: number,
): Candidate[] {
  const { cuts, tree } = databaseOf(set);
  const { features, posed } = state.query;
  const weights = new Float64Array(WIDTH);
  weigh(settings, posed, weights);
  const costOf = (slot: number, from: number, to: number): number => {
    let cost = 0;
    for (let i = from; i < to; i++) cost += weights[i] * (features[i] - tree.rows[slot * WIDTH + i]) ** 2;
    return cost;
  };
  const bests = cuts.map((cut) => {
    const best = { cut, frame: -1, cost: Infinity };
    if (state.chosen >= cut.first && state.chosen < cut.first + cut.frames)
      return { cut, frame: state.chosen - cut.first, cost: costOf(tree.slotOf[state.chosen], 0, WIDTH) };
    for (let frame = 0; frame < cut.frames; frame++) {
      const slot = tree.slotOf[cut.first + frame];
      if ((tree.masks[slot] & state.sought) !== state.sought || (tree.masks[slot] & state.shuns) !== 0)
        continue;
      const cost = costOf(slot, 0, WIDTH);
      if (cost < best.cost) Object.assign(best, { frame, cost });
    }
    return best;
  });
  return bests
    .filter(({ frame }) => frame >= 0)
    .sort((a, b) => Number(b.cut === cuts[state.cut]) - Number(a.cut === cuts[state.cut]) || a.cost - b.cost)
    .slice(0, count)
    .map((best) => {
      const slot = tree.slotOf[best.cut.first + best.frame];
      const costs = GROUP_NAMES.map((name) => [
        name,
        costOf(slot, GROUPS[name].at, GROUPS[name].at + GROUPS[name].size),
      ]);
      return { ...best, costs: Object.fromEntries(costs) };
    });
}
