import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyzeTrack } from '../../src/analysis/analyze.ts';
import { readBvhBody } from '../../src/analysis/bvh-body.ts';
import { fitWeights } from '../../src/analysis/fit.ts';
import { CLI } from '../support/browser.js';
import { figure } from '../support/figure.js';
import { sample } from '../support/samples.js';
import { between, degrees, G, largest, mean, play, steer } from '../support/scenes.js';

const CMU_UNIT = 0.056444;
/** All of subject 16's veers and turns, walking and running. */
const TURNS = [11, 13, 17, 19, 23, 25, 27, 29, 37, 38, 39, 40, 41, 42, 43, 44, 48, 49, 50, 51, 52, 53, 54];

function search(...args) {
  return JSON.parse(execFileSync(process.execPath, [CLI, 'fit', '--json', ...args], { encoding: 'utf8' }));
}

test('weights fitted to goals meet them in a take, and the trade has no point that another beats', () => {
  const { best, preset, present, meetsGoals, front, candidates } = search('--delay', '0.15', '--swing', '5');
  expect([meetsGoals, present.delay > 0.15]).toEqual([true, true]);
  const turn = play({ duration: 3, preset, input: steer(3, (t) => degrees(Math.max(0, t - 2))) });
  expect(turn.find(({ lean }) => lean >= degrees(Math.atan(5 / G)) / 2).t - 2).toBeLessThanOrEqual(0.15);
  const trembling = play({ duration: 5, preset, input: steer(5, (t) => 2 * Math.sin(6 * Math.PI * t)) });
  expect(largest(between(trembling, 3).map(({ lean }) => lean))).toBeCloseTo(best.swing, 0);
  expect(front.length).toBeGreaterThan(10);
  for (const point of front)
    expect(candidates.some(({ delay, swing }) => delay < point.delay && swing < point.swing - 0.02)).toBe(
      false,
    );
});

test("fitted on half of a person's turns, the lean follows the other half no worse than the defaults", {
  tags: 'long',
}, (context) => {
  const paths = TURNS.map((take) => sample(context, `mocap/16_${take}.bvh`));
  const halves = [0, 1].map((half) => paths.filter((_, i) => i % 2 === half));
  const error = (tracks, preset) => {
    const misses = tracks.flatMap((track) =>
      analyzeTrack(track, preset).frames.map(({ lean }, i) => lean - track.body.leans[i]),
    );
    return Math.sqrt(mean(misses.filter(Number.isFinite).map((miss) => miss ** 2)));
  };
  // The long version fits each half in turn.
  for (const half of process.env.FIGURES ? [0, 1] : [0]) {
    const { best, preset } = search('--scale', `${CMU_UNIT}`, ...halves[half]);
    const heldOut = halves[1 - half].map((path) => readBvhBody(readFileSync(path, 'utf8'), CMU_UNIT));
    const fitted = figure(
      `held-out lean error, fitted (${best.window} s, ${best.bias}), °`,
      error(heldOut, preset),
    );
    expect(fitted).toBeLessThanOrEqual(figure('held-out lean error, defaults, °', error(heldOut)));
  }
});

test("a body's real lean is to the side that it turns to", (context) => {
  const leanOf = (name) =>
    mean(
      [...readBvhBody(readFileSync(sample(context, `mocap/${name}.bvh`), 'utf8')).body.leans].filter(
        Number.isFinite,
      ),
    );
  expect(leanOf('16_51')).toBeGreaterThan(8);
  expect(leanOf('16_53')).toBeLessThan(-8);
  expect(Math.abs(leanOf('16_15'))).toBeLessThan(2);
});

test('with no stride to learn from, it says so', () => {
  const examples = [{ points: [{ t: 0, position: [0, 0, 0] }], leans: [Number.NaN] }];
  expect(() => fitWeights({ examples }).next()).toThrow('no recording shows');
});
