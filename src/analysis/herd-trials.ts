import { STEP, STEP_RATE } from '../herd/animals.js';
import { Herd, type HerdLayout, type HerdOptions } from '../herd/herd.js';
import { rowsOf } from '../herd/rows.js';
import {
  fastestTurn,
  GAP,
  type HerdFigures,
  type HerdRows,
  herdFigures,
  meanVelocity,
} from './herd-figures.js';

const CHASER = { position: [0, -25], speed: 8 };

/** The wolves of each trial, for a herd about the origin. The first drives it along +Z, toward the second. */
export const TRIALS = {
  chase: [CHASER],
  flank: [CHASER, { position: [40, 70], speed: 8 }],
  headOn: [CHASER, { position: [0, 200], speed: 8 }],
} satisfies Record<string, HerdLayout['wolves']>;

/** The figures of one run. Shares are means over its time. */
export interface HerdTrial {
  stretch: number;
  /** Whether 95% end in one group. */
  whole: boolean;
  backwards: number;
  crowded: number;
  speed: number;
  /** Degrees a second. */
  fastestTurn: number;
  /** Seconds until 90% flee. */
  alarmTime: number;
  /** Seconds until the last elk is first within a gap of another. */
  rejoinTime: number;
  /** Seconds for which it headed against them until then. */
  againstTime: number;
}

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1];

/** Judges a run from its frames alone. Turns are read from every frame, and the rest ten times a second. */
export function judge(frames: Iterable<HerdRows>, hz: number): HerdTrial {
  const figures: HerdFigures[] = [];
  const trial = { fastestTurn: 0, alarmTime: Infinity, rejoinTime: Infinity, againstTime: 0 };
  let before: HerdRows | undefined;
  let frame = 0;
  for (const rows of frames) {
    const time = frame / hz;
    if (before) trial.fastestTurn = Math.max(trial.fastestTurn, fastestTurn(before, rows, 1 / hz));
    before = rows;
    if (trial.rejoinTime === Infinity) {
      const [x, z, vx, vz] = rows[rows.length - 1];
      const others = rows.slice(0, -1);
      const [flowX, flowZ] = meanVelocity(others);
      if (others.some((row) => Math.hypot(row[0] - x, row[1] - z) <= GAP)) trial.rejoinTime = time;
      else if (vx * flowX + vz * flowZ < 0) trial.againstTime += 1 / hz;
    }
    if (frame++ % Math.ceil(hz / 10) > 0) continue;
    const now = herdFigures(rows);
    figures.push(now);
    if (now.fleeing >= 0.9) trial.alarmTime = Math.min(trial.alarmTime, time);
  }
  const mean = (key: 'backwards' | 'crowded' | 'speed'): number =>
    figures.reduce((sum, now) => sum + now[key], 0) / figures.length;
  return {
    ...trial,
    stretch: median(figures.flatMap(({ stretch }) => stretch ?? [])),
    whole: figures[figures.length - 1].together >= 0.95,
    backwards: mean('backwards'),
    crowded: mean('crowded'),
    speed: mean('speed'),
  };
}

export function runTrial(options: HerdOptions, seconds = 60): HerdTrial {
  const herd = new Herd(options);
  function* frames(): Generator<HerdRows> {
    for (let step = 0; step <= seconds * STEP_RATE; step++) {
      yield rowsOf(herd.elk);
      herd.update(STEP);
    }
  }
  return judge(frames(), STEP_RATE);
}

/** A chase in which the last of 50 elk starts 40 m from the centre: ahead, abreast or behind, by the seed. */
export function stragglerLayout(seed: number): HerdLayout {
  const angle = (((seed % 5) * 30 * Math.PI) / 180) * (seed % 2 ? 1 : -1);
  const others = rowsOf(new Herd({ count: 49, radius: 12, seed }).elk).map(([x, z]) => [x, z]);
  return { seed, positions: [...others, [40 * Math.sin(angle), 40 * Math.cos(angle)]], wolves: TRIALS.chase };
}
