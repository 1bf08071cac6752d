import type { Preset } from '../character/settings.js';
import { Tracker } from '../character/tracker.js';
import { type PathFrame, pathFrameOf } from '../take/frame.js';
import type { Track } from './track.js';

export interface Analysis {
  frames: PathFrame[];
}

/** The signals of each point of a track, from that point and the ones before it. */
export function analyzeTrack({ points }: Track, preset: Preset = {}): Analysis {
  const tracker = new Tracker({ history: preset.history });
  const frames = points.map(({ t, position, yaw }, i) => {
    tracker.update(i > 0 ? t - points[i - 1].t : 0, position, yaw);
    return pathFrameOf(t, position, tracker.velocity, tracker.signals);
  });
  return { frames };
}
