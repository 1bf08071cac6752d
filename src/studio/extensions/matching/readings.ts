import { TRACE_RATE } from '../../../analysis/trace.js';
import type { MotionMatcher } from '../../../animation/matching/matcher.js';
import type { RangeSampler } from '../../../animation/matching/range-sampler.js';
import type { Playback } from '../../../take/playback.js';
import type { Lane, LiveFigure, Series } from '../../extension.js';
import type { DatabaseStore } from './database-store.js';

const LANE = 'Clip';
const HANDED_OVER = { label: 'blend spaces', color: '#39424e' };

/** Null where it isn't what animates this playback. */
export function matcherOf({ character }: Playback): MotionMatcher | null {
  return character.settings.animation.animator === 'matching' ? character.matcher : null;
}

export function nameOf({ data, mirrored }: RangeSampler): string {
  return mirrored ? `${data.name} ⇄` : data.name;
}

export const SERIES: readonly Series[] = [
  {
    name: 'Playback rate',
    unit: '×',
    read: (playback) =>
      matcherOf(playback)?.playing ? (matcherOf(playback)?.state.warp.rate ?? null) : null,
  },
  {
    name: 'Switches',
    unit: '',
    hidden: true,
    read: (playback) => matcherOf(playback)?.state.switches ?? null,
  },
];

export const FIGURES: readonly LiveFigure[] = [
  {
    name: 'Switches',
    help: 'How often motion matching leaves the frames that it is playing',
    read(trace) {
      const switches = trace.column('Switches');
      const rate = ((switches[switches.length - 1] - switches[0]) * TRACE_RATE) / (switches.length - 1);
      return Number.isFinite(rate) ? `${rate.toFixed(1)} /s` : null;
    },
  },
  {
    name: 'Matched',
    help: 'The share of the take that the database plays. Blend spaces play the rest',
    read(trace) {
      const cuts = trace.column(LANE).filter((cut) => cut >= 0);
      return cuts.length > 0
        ? `${Math.round((100 * cuts.filter((cut) => cut > 0).length) / cuts.length)}%`
        : null;
    },
  },
];

/** The chosen clips along the timeline. */
export function clipLane(shelf: DatabaseStore): Lane {
  const known = new WeakMap<object, Lane['states']>();
  return {
    name: LANE,
    get states() {
      const { database } = shelf;
      if (!database) return [HANDED_OVER];
      // The golden angle keeps neighbours apart in hue.
      const colour = (cut: RangeSampler, i: number): Lane['states'][0] => ({
        label: nameOf(cut),
        color: `hsl(${i * 137.5} 38% 40%)`,
      });
      if (!known.has(database)) known.set(database, [HANDED_OVER, ...database.ranges.map(colour)]);
      return known.get(database) as Lane['states'];
    },
    read(playback) {
      const matcher = matcherOf(playback);
      return matcher && matcher.state.range + 1;
    },
  };
}
