import { getHeapSpaceStatistics } from 'node:v8';

const WARM_UP = 30_000;
const BATCH = 500;
const ROUNDS = 25;

const young = () =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_used_size;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** One batch, begun on an empty young generation that is large enough to hold all its garbage. */
function batch(frame) {
  globalThis.gc({ type: 'minor' });
  const bytes = young();
  const time = performance.now();
  for (let i = 0; i < BATCH; i++) frame();
  return { microseconds: ((performance.now() - time) * 1000) / BATCH, bytes: (young() - bytes) / BATCH };
}

/** The median time and garbage of a frame of each job. Batches take turns, so all meet the same machine. */
export function measure(jobs) {
  const frames = [() => {}, ...Object.values(jobs)];
  for (const frame of frames) for (let i = 0; i < WARM_UP; i++) frame();
  const rounds = Array.from({ length: ROUNDS }, () => frames.map(batch));
  const [idle, ...rows] = frames.map((_, job) => ({
    microseconds: median(rounds.map((round) => round[job].microseconds)),
    bytes: median(rounds.map((round) => round[job].bytes)),
  }));
  return Object.fromEntries(
    Object.keys(jobs).map((name, job) => [
      name,
      { ...rows[job], bytes: Math.max(0, Math.round(rows[job].bytes - idle.bytes)) },
    ]),
  );
}
