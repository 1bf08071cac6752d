import type { Preset } from '../character/settings.js';
import { Tracker } from '../character/tracker.js';
import { Trend } from '../prediction/trend.js';
import { pathFrameOf, type Triple } from '../take/frame.js';
import {
  type ExtrapolatedFrame,
  type ExtrapolationError,
  extrapolationErrors,
  HORIZONS,
} from './extrapolation.js';
import type { Track } from './track.js';

/** Seconds without a row that break a track in two. */
const GAP = 1;

export interface AnalysisFrame extends ExtrapolatedFrame {
  /** By the braking of the stops before. Null until there has been one. */
  stop: { time: number; point: Triple; confidence: number } | null;
}

export interface Analysis {
  extrapolation: ExtrapolationError[];
  frames: AnalysisFrame[];
}

/** The signals of each point of a track, from that point and the ones before it. */
export function analyzeTrack({ points }: Pick<Track, 'points'>, preset: Preset = {}): Analysis {
  const tracker = new Tracker({ preset: { history: preset.history } });
  const { signals, path } = tracker;
  const trend = new Trend();
  const runs: AnalysisFrame[][] = [];
  for (const [i, { t, position, yaw }] of points.entries()) {
    const dt = i > 0 ? t - points[i - 1].t : 0;
    tracker.update(dt, { position, yaw });
    if (i === 0 || dt > GAP || tracker.carry.moves) runs.push([]);
    trend.read(path.history, path.flicks);
    const stop = tracker.learned.stops > 0 ? signals.stop : null;
    runs[runs.length - 1].push({
      ...pathFrameOf(t, position, signals.velocity, signals),
      stop: stop && { time: stop.time, point: stop.point.toArray(), confidence: stop.confidence },
      extrapolated: HORIZONS.map((ahead) => trend.offsetAt(ahead).add(position).toArray()),
    });
  }
  return { extrapolation: extrapolationErrors(runs), frames: runs.flat() };
}
