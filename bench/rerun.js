import { readFile } from 'node:fs/promises';
import { FOOT_PROBES } from '../dist/analysis/foot-probes.js';
import { SIGNAL_PROBES, SUPPOSED_STOP } from '../dist/analysis/signal-probes.js';
import { rowsIn, Trace } from '../dist/analysis/trace.js';
import { loadAvatar, loadBlendSet, parseTake } from '../dist/index.js';
import { readLevel } from '../dist/take/level.js';
import { LevelInstance } from '../dist/take/level-instance.js';
import { Playback } from '../dist/take/playback.js';
import { Snapshots } from '../dist/take/snapshots.js';
import { median } from './measure.js';

const SECONDS = 20;
const [WARM_UP, ROUNDS] = [3, 9];

const take = parseTake(await readFile(new URL('../takes/tour.json', import.meta.url), 'utf8'));
const avatar = await loadAvatar(undefined, { read: readFile });
const clips = await loadBlendSet(undefined, { read: readFile });
const level = new LevelInstance(readLevel(take.level));
const trace = new Trace();

/** What the studio does with the tour's first 20 s after a change of setting. */
function rerun(round, probes, posed) {
  const playback = new Playback(take, { history: { lean: { window: 0.4 + round / 100 } } }, level);
  const snapshots = new Snapshots();
  if (posed) playback.setAvatar(avatar, clips);
  for (let row = 0; row < rowsIn(SECONDS); row++) {
    trace.sample(row, playback, probes);
    if (posed) snapshots.offer(playback);
  }
}

const jobs = {
  'signals and predictions': (round) => rerun(round, SIGNAL_PROBES, false),
  'and a supposed stop at every frame': (round) => rerun(round, [...SIGNAL_PROBES, SUPPOSED_STOP], false),
  'signals, poses and snapshots': (round) => rerun(round, [...SIGNAL_PROBES, ...FOOT_PROBES], true),
};

/** By job, the median of how many times faster than real time it runs. */
function measureRerun() {
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, (_, round) =>
    Object.values(jobs).map((job) => {
      const began = performance.now();
      job(round);
      return (1000 * SECONDS) / (performance.now() - began);
    }),
  ).slice(WARM_UP);
  return Object.fromEntries(
    Object.keys(jobs).map((name, job) => [name, Math.round(median(rounds.map((round) => round[job])))]),
  );
}

export function benchRerun() {
  const lines = Object.entries(measureRerun()).map(
    ([name, ratio]) => `re-running ${SECONDS} s, ${name}: ${ratio} × real time`,
  );
  return { ratios: {}, lines };
}
