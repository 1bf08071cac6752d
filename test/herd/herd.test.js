import { expect, test } from 'vitest';
import { Animals } from '../../src/herd/animals.ts';
import { Grid, NEIGHBOURS, REACH } from '../../src/herd/grid.ts';
import * as entry from '../../src/herd/index.ts';
import { rowsOf } from '../../src/herd/rows.ts';
import { HERD } from '../../src/herd/settings.ts';
import { InputError } from '../../src/index.ts';
import { HASHES, hash } from '../../src/world/terrain-noise.ts';

const { Herd } = entry;
const CHASE = { seed: 3, wolves: [{ position: [0, -25] }, { position: [20, 60], speed: 9 }] };

function play(herd, seconds, hz = 60) {
  for (let i = 0; i < Math.round(seconds * hz); i++) herd.update(1 / hz);
  return [...herd.elk.all, ...herd.wolves.all];
}

const furthest = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

test('these are the exports; a name may be added, but never taken away', () => {
  expect(Object.keys(entry).sort()).toEqual(['Herd', 'HerdView', 'loadHerdModels']);
});

test('the frame rate leaves no trace, and the seed does', () => {
  const at60 = play(new Herd(CHASE), 5.25);
  for (const hz of [8, 144]) expect(furthest(play(new Herd(CHASE), 5.25, hz), at60)).toBeLessThan(1e-9);
  expect(furthest(play(new Herd({ ...CHASE, seed: 4 }), 5.25), at60)).toBeGreaterThan(1);
});

test('a snapshot between two steps restores exactly, in another herd too', () => {
  const herd = new Herd(CHASE);
  const then = play(herd, 3.05);
  const snapshot = structuredClone(herd.snapshot());
  const later = play(herd, 6);
  for (const other of [herd, new Herd(CHASE)]) {
    other.restore(snapshot);
    expect(play(other, 0)).toEqual(then);
    expect(play(other, 6)).toEqual(later);
  }
  expect(() => new Herd({ count: 7 }).restore(snapshot)).toThrow('for as many elk and wolves');
});

test('a hit-stop changes nothing, and a hidden tab scatters nobody', () => {
  const herd = new Herd(CHASE);
  const before = play(herd, 4);
  herd.update(0);
  expect(play(herd, 0)).toEqual(before);
  const rows = rowsOf(herd.elk);
  herd.update(5);
  for (const [i, [x, z]] of rowsOf(herd.elk).entries())
    expect(Math.hypot(x - rows[i][0], z - rows[i][1])).toBeLessThan(3);
});

test("an elk's wishes add up to the velocity that it settles on", () => {
  const herd = new Herd({
    positions: [
      [0, 0],
      [2, 3],
    ],
    wolves: [{ position: [0, -20] }],
  });
  play(herd, 8);
  const wishes = Object.values(herd.wishesOf(0));
  for (const [k, velocity] of [herd.elk.vx[0], herd.elk.vz[0]].entries())
    expect(Math.abs(wishes.reduce((sum, wish) => sum + wish[k], 0) - velocity)).toBeLessThan(0.4);
});

test('elk on one spot part, and no elk, one elk or a wolf on an elk is no trouble', () => {
  const pile = new Herd({ positions: Array(8).fill([5, 5]) });
  play(pile, 20);
  const rows = rowsOf(pile.elk);
  for (const a of rows)
    for (const b of rows) if (a !== b) expect(Math.hypot(a[0] - b[0], a[1] - b[1])).toBeGreaterThan(1);
  for (const layout of [{ count: 0 }, { positions: [[0, 0]] }, { count: 300, radius: 0 }])
    expect(play(new Herd({ ...layout, wolves: [{ position: [0, 0] }] }), 2).every(Number.isFinite)).toBe(
      true,
    );
});

test('any settings in range keep every signal finite', () => {
  const extremes = (declaration, seed) =>
    Object.fromEntries(
      Object.entries(declaration).map(([name, setting], k) => {
        const pick = hash(seed, k, 0) % 2;
        if (!setting.kind) return [name, extremes(setting, seed + 100)];
        return [name, setting.choices?.[pick] ?? (pick ? setting.min : setting.max)];
      }),
    );
  const terrain = { obstacles: [{ position: [0, 20], radius: 3 }] };
  for (let seed = 0; seed < 30; seed++) {
    const herd = new Herd({ ...CHASE, count: 20, terrain, settings: extremes(HERD, seed) });
    expect(play(herd, 5, 10).every(Number.isFinite)).toBe(true);
  }
});

test('the grid finds the neighbours that comparing every pair does, near the origin and far from it', () => {
  for (const [origin, side] of [
    [0, 60],
    [-9e5, 200],
  ]) {
    const animals = new Animals(400);
    const { x, z } = animals;
    const grid = new Grid(animals);
    const near = new Uint16Array(400 * NEIGHBOURS);
    const known = new Uint16Array(400);
    for (let round = 0; round < 3; round++) {
      for (let i = 0; i < 400; i++) {
        x[i] = origin + (side * hash(1, i, 0) + 4 * hash(1, i, round + 1)) / HASHES - 30;
        z[i] = origin + (side * hash(2, i, 0) + 4 * hash(2, i, round + 1)) / HASHES - 30;
      }
      grid.rebuild();
      for (let i = 0; i < 400; i++) {
        const distance = (j) => Math.hypot(x[j] - x[i], z[j] - z[i]);
        const nearest = [...x.keys()]
          .filter((j) => j !== i && distance(j) <= REACH)
          .sort((a, b) => distance(a) - distance(b));
        known[i] = grid.findNeighbours(i, near, known[i]);
        expect([...near.subarray(i * NEIGHBOURS, i * NEIGHBOURS + known[i])].sort()).toEqual(
          nearest.slice(0, NEIGHBOURS).sort(),
        );
      }
    }
  }
});

test.each([
  [{ count: 20_001 }, 'count: expected a number from 0 to 20000, got 20001'],
  [{ count: 2.5 }, 'count: expected a whole number, got 2.5'],
  [
    {
      positions: [
        [0, 0],
        [Number.NaN, 1],
      ],
    },
    'positions[1][0]: expected a number from -1000000 to 1000000, got NaN',
  ],
  [{ positions: [[0, 0, 0]] }, 'positions[0]: expected [x, z], got [0,0,0]'],
  [{ positions: Array(20_001).fill([0, 0]) }, 'positions: expected at most 20000, got 20001'],
  [{ center: [0, Infinity] }, 'center[1]: expected a number'],
  [{ wolves: [{}] }, 'wolves[0].position: expected [x, z], got undefined'],
  [{ wolves: [{ position: [0, 0], speed: -1 }] }, 'wolves[0].speed: expected a number from 0 to 25, got -1'],
  [{ centre: [0, 0] }, 'unknown option "centre"; did you mean "center"?'],
  [{ settings: { fleeSped: 3 } }, 'did you mean "fleeSpeed"?'],
  [{ terrain: { height: () => undefined } }, 'terrain.height: gave no finite number'],
  [{ terrain: { obstacles: [{ position: [0, 0] }] } }, 'terrain.obstacles[0].radius: expected a number'],
  [
    { positions: [[0, 0]], terrain: { obstacles: [{ position: [0, 0], radius: 9 }] } },
    'positions[0]: there is no free ground at [0, 0]',
  ],
])('bad options are refused by their place and cause: %#', (options, message) => {
  expect(() => new Herd(options)).toThrow(InputError);
  expect(() => new Herd(options)).toThrow(message);
});

test('a bad threat, step or setting is refused, and changes nothing', () => {
  const herd = new Herd(CHASE);
  expect(() => herd.update(0.1, [{ x: 0, z: Number.NaN }])).toThrow(
    'threats[0]: expected finite x and z, got 0 and NaN',
  );
  expect(() => herd.update(-1)).toThrow('dt: expected seconds');
  expect(() => herd.configure({ grip: 2, room: 99 })).toThrow(
    'settings.room: expected a number from 1 to 5 m, got 99',
  );
  expect(play(herd, 2)).toEqual(play(new Herd(CHASE), 2));
});
