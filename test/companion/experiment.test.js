import { expect, test } from 'vitest';
import { DESIGN, fairRival, runsOf, tabulate, takeOf } from '../../src/analysis/experiment/experiment.ts';
import { playTake } from '../../src/index.ts';
import { apart, retreatsIn } from './party.js';

const design = { ...DESIGN, seeds: 2, radii: [1.5, 2.5] };
const runs = [...runsOf(design)];

test('passage retreats needlessly at least 40% less than the best radius that blocks no longer', () => {
  const { passage, rival } = fairRival(tabulate(runs));
  expect(rival.blocked).toBeLessThanOrEqual(passage.blocked);
  expect(passage.needless).toBeLessThanOrEqual(0.6 * rival.needless);
});

test("a run's take plays its events again, and its blocked time is the time that the player lost", () => {
  const blocked = runs.find(({ route, policy }) => route === 'head-on walk' && policy === 'none');
  const take = takeOf(blocked, design);
  const [frames, free] = [take, { ...take, companion: undefined }].map((one) => playTake(one, { hz: 120 }));
  const { velocity, position } = free.at(-1);
  const behind = position.reduce((sum, part, i) => sum + (part - frames.at(-1).position[i]) * velocity[i], 0);
  expect(blocked.blocked).toBeGreaterThan(0.1);
  expect(blocked.blocked).toBeCloseTo(behind / Math.hypot(...velocity) ** 2, 1);
  const touches = frames.find((frame) => apart(frame.position, frame.companion.position) < 0.601);
  expect(blocked.events.find(({ kind }) => kind === 'blocked').t).toBeCloseTo(touches.t, 1);

  const needless = runs.find(({ route, radius }) => route === 'near miss at a walk' && radius === 2.5);
  const replay = playTake(takeOf(needless, design), { hz: 120 });
  expect(needless.events[0]).toEqual({
    kind: 'needless retreat',
    t: replay.find(({ companion }) => companion.retreatPoint).t,
  });
  expect(retreatsIn(replay).retreats).toBe(1);
});
