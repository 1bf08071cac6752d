import { describe, expect, test } from 'vitest';
import { BlendSpace } from '../../src/index.ts';
import { seeded } from '../support/random.js';
import { radians } from '../support/scenes.js';

const close = (values) => values.map((value) => expect.closeTo(value, 7));
const weigh = (space, x, y = 0) => [...space.weigh({ x, y })];
const GRID = [-1, 0, 1].flatMap((x) => [0, 5, 10].map((y) => [x, y]));
const COMPASS = [
  [0, 0],
  [8, 0],
  ...[1.5, 4].flatMap((speed) => [0, 45, -45, 90, -90, 180].map((angle) => [speed, radians(angle)])),
];

test('in one dimension it blends the two neighbours, and holds beyond the ends', () => {
  const space = new BlendSpace('cartesian', [[4], [0], [1]]);
  expect(weigh(space, 1.75)).toEqual(close([0.25, 0, 0.75]));
  expect(weigh(space, -3)).toEqual([0, 1, 0]);
  expect(weigh(space, 9)).toEqual([1, 0, 0]);
  expect(weigh(new BlendSpace('cartesian', [[2]]), 7)).toEqual([1]);
});

test('a grid blends bilinearly, favouring no diagonal', () => {
  expect(weigh(new BlendSpace('cartesian', GRID), 0.25, 2.5)).toEqual(
    close([0, 0, 0, 0.375, 0.375, 0, 0.125, 0.125, 0]),
  );
});

test('among scattered samples the weights add up to the very point', () => {
  const random = seeded(3);
  const samples = [
    [-9, -9],
    [9, -9],
    [0, 12],
    ...Array.from({ length: 12 }, () => [random(-3, 3), random(-3, 3)]),
  ];
  const space = new BlendSpace('cartesian', samples);
  for (let i = 0; i < 200; i++) {
    const point = [random(-3, 3), random(-3, 3)];
    const weights = weigh(space, ...point);
    expect(
      [0, 1].map((axis) => weights.reduce((sum, weight, k) => sum + weight * samples[k][axis], 0)),
    ).toEqual(close(point));
  }
});

test('between two runs a polar space stays a run, behind the back too', () => {
  const space = new BlendSpace('polar', COMPASS);
  for (const angle of [22.5, 135, -170]) {
    const weights = weigh(space, 4, radians(angle));
    expect(weights.reduce((sum, weight, k) => sum + weight * COMPASS[k][0], 0)).toBeGreaterThan(3.8);
  }
  expect(weigh(space, 4, Math.PI - 1e-9)).toEqual(close(weigh(space, 4, 1e-9 - Math.PI)));
});

describe.each([
  ['cartesian', GRID, [-2, 2], [-3, 13]],
  [
    'cartesian',
    [
      [0, 0],
      [1, 1],
      [3, 3],
    ],
    [-1, 4],
    [-1, 4],
  ],
  ['polar', COMPASS, [0, 12], [-4, 4]],
  [
    'polar',
    [
      [0, 0],
      [5, 0],
      [5, 0.8],
      [5, -0.8],
    ],
    [0, 9],
    [-4, 4],
  ],
  [
    'polar',
    [
      [3, 0],
      [3, Math.PI],
    ],
    [0, 9],
    [-4, 4],
  ],
])('a %s space %#', (type, samples, xs, ys) => {
  const space = new BlendSpace(type, samples);

  test('gives each sample the whole weight at its own place', () => {
    for (const [i, at] of samples.entries()) expect(weigh(space, ...at)[i]).toBeCloseTo(1, 9);
  });

  test('gives the same weights, summing to 1, however its samples are shuffled', () => {
    const random = seeded(9);
    const order = samples
      .map((_, i) => [random(), i])
      .sort(([a], [b]) => a - b)
      .map(([, i]) => i);
    const shuffled = new BlendSpace(
      type,
      order.map((i) => samples[i]),
    );
    for (let i = 0; i < 300; i++) {
      const point = [random(...xs), random(...ys)];
      const weights = weigh(space, ...point);
      expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 9);
      expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
      expect(weigh(shuffled, ...point)).toEqual(close(order.map((k) => weights[k])));
    }
  });
});

test.each([
  ['cartesian', [], /at least one sample/],
  ['cartesian', [[0, 1], [2]], /samples\[1\]: expected a position as \[x, y\]/],
  [
    'polar',
    [
      [2, Math.PI],
      [2, -Math.PI],
    ],
    /samples\[1\]: in the same place as samples\[0\]/,
  ],
])('a %s space of %j is refused', (type, samples, message) => {
  expect(() => new BlendSpace(type, samples)).toThrow(message);
});
