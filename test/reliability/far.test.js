import { describe, expect, test } from 'vitest';
import { figure } from '../support/figure.js';
import { box, distance, dressed, largest, play, toward } from '../support/scenes.js';
import { expectNear } from './numbers.js';

const FAR = [7071.3, 0, -7071.7];
const PLACES = /^(position|point|center|retreatPoint|enemy)$/;

/** A take or its frames, with every place in it moved. */
function moved(data, by, key = '') {
  if (typeof data !== 'object' || data === null) return data;
  const [x, y, z] = by;
  if (PLACES.test(key)) return data.map((value, i) => value + (data.length === 2 ? [x, z] : [x, y, z])[i]);
  if (Array.isArray(data) && /^(herd|wolves)$/.test(key) && Array.isArray(data[0]))
    return data.map((row) => [row[0] + x, row[1] + z, row[2], row[3]]);
  if (Array.isArray(data)) return data.map((inner) => moved(inner, by));
  const entries = Object.entries(data).map(([name, inner]) => [
    name,
    moved(inner, by, key === 'joints' ? 'point' : name),
  ]);
  return Object.fromEntries(entries);
}

/** The frames at the origin, and those from 10 km away brought back to it. */
function hereAndThere(take, options) {
  const there = play(moved(take, FAR), { hz: 30, ...options });
  return [
    play(take, { hz: 30, ...options }),
    moved(
      there,
      FAR.map((value) => -value),
    ),
  ];
}

const GROUND = box([-400, 400], [-1, 0], [-400, 400]);

describe('10 km from the origin', () => {
  test.each(['blend', 'matching'])(
    'a %s character and its feet take stairs, a wall, a platform and water alike',
    async (animator) => {
      const stairs = [1, 2, 3, 4].map((i) => box([-3, 3], [0, 0.17 * i], [3.013 + 0.31 * i, 9]));
      const take = {
        duration: 12,
        preset: { animation: { animator } },
        start: { position: [0, 0, 0] },
        level: {
          boxes: [GROUND, ...stairs, { ...box([-9, 9], [0, 3], [17, 18]), rotation: [0, 20, 0] }],
          platforms: [{ ...box([-3, 3], [0, 0.1], [10, 14]), travel: [1, 0, 0], spin: 15 }],
          water: [box([-40, -14], [0, 2], [0, 40])],
        },
        input: [
          { t: 0, move: toward(2, 0.8) },
          { t: 2, jump: true },
          { t: 2.9, move: [0, 0], jump: false },
          { t: 4, move: toward(5) },
          { t: 6.5, move: toward(-95) },
          { t: 10.5, move: [0, 0] },
        ],
      };
      const [here, there] = hereAndThere(take, await dressed());
      expect(new Set(here.map(({ mode }) => mode))).toEqual(new Set(['ground', 'air', 'swim']));
      const gaps = here.flatMap(({ joints }, i) =>
        Object.keys(joints).map((name) => distance(joints[name], there[i].joints[name])),
      );
      expect(figure(`joints 10 km away, ${animator}, m`, largest(gaps))).toBeLessThan(1e-3);
      expectNear(there, here, 1e-3);
    },
  );

  test('the companion follows through a door and yields alike', () => {
    const take = {
      duration: 14,
      start: { position: [0, 0, 0] },
      level: { boxes: [GROUND, box([-12, -0.6], [0, 3], [5, 5.2]), box([0.6, 12], [0, 3], [5, 5.2])] },
      companion: { position: [0.1, 0, 2.5] },
      input: [
        { t: 0.5, move: [0, 0.5] },
        { t: 3.5, move: toward(80) },
        { t: 5, move: [0, 0] },
      ],
    };
    const [here, there] = hereAndThere(take);
    for (const frames of [here, there]) {
      expect(frames.some(({ companion }) => companion.retreatPoint)).toBe(true);
      expect(distance(frames.at(-1).companion.position, frames.at(-1).position)).toBeLessThan(3);
    }
    // The navigation mesh is cut from a grid that is fixed to the origin, so a corner may be a cell away.
    const gaps = here.map(({ companion }, i) => distance(companion.position, there[i].companion.position));
    expect(figure('companion 10 km away, m', largest(gaps))).toBeLessThan(0.1);
  });

  test('the herd flees alike', () => {
    const take = {
      duration: 12,
      start: { position: [200, 0, 0] },
      level: { boxes: [GROUND, box([-2, 2], [0, 3], [40, 43])] },
      herd: { count: 40, center: [0, 0], wolves: [{ position: [1, -35] }] },
    };
    const [here, there] = hereAndThere(take);
    for (const [x, z] of here.at(-1).herd) expect(Math.hypot(x, z)).toBeGreaterThan(20);
    const gaps = here.flatMap(({ herd }, i) => herd.map((row, elk) => distance(row, there[i].herd[elk])));
    expect(figure('herd 10 km away, m', largest(gaps))).toBeLessThan(1e-3);
  });
});
