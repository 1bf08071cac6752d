import {
  FAST,
  fastestTurn,
  GAP,
  type HerdFigures,
  type HerdRows,
  herdFigures,
} from '../../../analysis/herd-figures.js';
import { median } from '../../../analysis/herd-trials.js';
import { TRACE_RATE, type Trace } from '../../../analysis/trace.js';
import { rowsOf } from '../../../herd/rows.js';
import type { Playback } from '../../../take/playback.js';
import type { LiveFigure, Series } from '../../extension.js';
import { herdOf } from './participant.js';

/** A herd of more than this is measured at every few rows of the trace only. */
const SMALL = 150;

interface HerdReading extends HerdFigures {
  time: number;
  rows: HerdRows;
  turn: number | null;
}

const readings = new WeakMap<Playback, HerdReading>();

/** All the series share one measuring of each instant. */
function readingOf(playback: Playback): HerdReading | undefined {
  const elk = herdOf(playback)?.elk;
  if (!elk?.count) return undefined;
  const { time } = playback;
  const last = readings.get(playback);
  const since = last ? time - last.time : Infinity;
  if (since >= 0 && since * TRACE_RATE < Math.min(12, Math.ceil(elk.count / SMALL)) - 0.5) return last;
  const rows = rowsOf(elk);
  const turn = last && since > 0 && since < 0.25 ? fastestTurn(last.rows, rows, since) : null;
  const reading = { ...herdFigures(rows), time, rows, turn };
  readings.set(playback, reading);
  return reading;
}

function series(name: string, unit: string, key: keyof HerdFigures | 'turn'): Series {
  const read = (playback: Playback): number | null => {
    const value = readingOf(playback)?.[key] ?? null;
    return value !== null && unit === '%' ? 100 * value : value;
  };
  return { name, unit, read };
}

export const SERIES = {
  stretch: series('Herd: length over width', '', 'stretch'),
  together: series('Herd: in one group', '%', 'together'),
  backwards: series('Herd: front heading backwards', '%', 'backwards'),
  against: series('Herd: stragglers against the stream', '%', 'against'),
  turn: series('Herd: fastest turn', '°/s', 'turn'),
  fleeing: series('Herd: fleeing', '%', 'fleeing'),
  crowded: series('Herd: within 1 m', '%', 'crowded'),
  speed: series('Herd: speed', 'm/s', 'speed'),
};

function figure(
  name: string,
  help: string,
  { name: column }: Series,
  sum: (values: number[]) => string | null,
): LiveFigure {
  const read = (trace: Trace): string | null => {
    const values = [...trace.column(column)].filter(Number.isFinite);
    return values.length > 0 ? sum(values) : null;
  };
  return { name, help, read };
}

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
const share = (values: number[]): string => `${(total(values) / values.length).toFixed(2)}%`;
const when = (row: number): string => (row < 0 ? 'never' : `${(row / TRACE_RATE).toFixed(1)} s`);

export const FIGURES: readonly LiveFigure[] = [
  figure(
    'Length over width',
    'The median spread along the travel over that across it.',
    SERIES.stretch,
    (values) => median(values).toFixed(1),
  ),
  figure(
    'Ends whole',
    `Whether 95% end in one group, linked by gaps of ${GAP} m or less.`,
    SERIES.together,
    (values) => (values[values.length - 1] >= 95 ? 'yes' : 'no'),
  ),
  figure('Front backwards', 'The time for which the front tenth heads backwards.', SERIES.backwards, share),
  figure(
    'Stragglers join after',
    'When every elk is first in one group, if they began apart.',
    SERIES.together,
    (values) => (values[0] === 100 ? null : when(values.indexOf(100))),
  ),
  figure(
    'Against the stream',
    'The time for which any straggler runs against it.',
    SERIES.against,
    (values) => when(values.filter((value) => value > 0).length),
  ),
  figure(
    'Fastest turn',
    `Of any elk above ${FAST} m/s.`,
    SERIES.turn,
    (values) => `${values.reduce((most, value) => Math.max(most, value)).toFixed(0)}°/s`,
  ),
  figure('90% flee after', `When nine in ten are first above ${FAST} m/s.`, SERIES.fleeing, (values) =>
    when(values.findIndex((value) => value >= 90)),
  ),
  figure('Within 1 m', 'The mean share of elk that are that near another.', SERIES.crowded, share),
];
