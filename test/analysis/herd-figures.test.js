import { expect, test } from 'vitest';
import { fastestTurn, herdFigures } from '../../src/analysis/herd-figures.ts';

/** Two files of ten, 3 m nose to tail and 2 m apart, heading along +X. */
const files = () => Array.from({ length: 20 }, (_, i) => [3 * (i >> 1), 2 * (i % 2), 9, 0]);

test('two files of ten have the figures that a pencil gives', () => {
  const figures = herdFigures(files());
  expect(figures.stretch).toBeCloseTo(3 * Math.sqrt(99 / 12), 9);
  expect(figures).toMatchObject({ together: 1, backwards: 0, against: 0, fleeing: 1, crowded: 0, speed: 9 });
});

test('a leader who has run off and turned back, and two that touch, are counted', () => {
  const rows = files();
  rows[19] = [37.5, 0, -2, 0];
  rows[0][1] = 1.1;
  expect(herdFigures(rows)).toMatchObject({
    together: 0.95,
    backwards: 0.5,
    against: 1,
    fleeing: 0.95,
    crowded: 0.1,
  });
});

test('only a fast turn counts', () => {
  expect(
    fastestTurn(
      [
        [0, 0, 9, 0],
        [0, 0, 1, 0],
      ],
      [
        [0, 0, 9, 9],
        [0, 0, 0, 1],
      ],
      0.5,
    ),
  ).toBeCloseTo(90, 9);
});
