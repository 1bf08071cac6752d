import { FOOT_PROBES } from '../../src/analysis/foot-probes.ts';
import { GLITCH_PROBES } from '../../src/analysis/playtest/glitch-probes.ts';
import { glitchesOf } from '../../src/analysis/playtest/glitches.ts';
import { SIGNAL_PROBES } from '../../src/analysis/signal-probes.ts';
import { rowsIn, Trace } from '../../src/analysis/trace.ts';
import { Playback } from '../../src/take/playback.ts';
import { takeOf } from './scenes.js';

/** The glitches of a take. `spoil` may move the avatar's nodes in each frame, before they are read. */
export function glitchesIn(take, { avatar, clips }, spoil = () => {}) {
  const playback = new Playback(takeOf(take));
  playback.setAvatar(avatar, clips);
  const spoiler = { name: 'spoil', read: () => void spoil(avatar, playback.time) };
  const trace = new Trace();
  for (let row = 0; row < rowsIn(take.duration); row++)
    trace.sample(row, playback, [spoiler, ...SIGNAL_PROBES, ...FOOT_PROBES, ...GLITCH_PROBES]);
  return glitchesOf(trace);
}
