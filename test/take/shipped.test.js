import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { measureResponse } from '../../src/analysis/response.ts';
import { parsePreset, playTake } from '../../src/index.ts';
import { distance, dressed, play } from '../support/scenes.js';

const textOf = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

test('the snappy preset answers soonest, and the heavy one last', () => {
  const names = readdirSync(new URL('../../presets', import.meta.url));
  const delays = Object.fromEntries(
    names.map((name) => [name, measureResponse(parsePreset(textOf(`presets/${name}`))).delay]),
  );
  expect(names.toSorted((a, b) => delays[a] - delays[b])).toEqual([
    'snappy.json',
    'realistic.json',
    'heavy.json',
  ]);
});

test('the air control scenario is headed for its ledge, and is steered off it', () => {
  const heights = playTake(textOf('takes/air-control.json')).flatMap(
    ({ landing }) => landing?.point[1] ?? [],
  );
  expect([heights[5], heights.at(-1)]).toEqual([expect.closeTo(5.5), expect.closeTo(0)]);
});

test('the wall scenario glances off one wall, and runs square into another', () => {
  const walls = playTake(textOf('takes/wall.json')).flatMap(({ wall }) =>
    wall?.time === 0 ? `${wall.normal.map(Math.round)}` : [],
  );
  expect([...new Set(walls)]).toEqual(['-1,0,0', '0,0,-1']);
});

test('a take can play a clip on the upper body, and one that the blend set lacks is named', async () => {
  const options = await dressed();
  const [plain, waving] = [[], [{ t: 0.2, play: 'wave' }]].map(
    (input) => play({ duration: 1.2, input }, options).at(-1).joints,
  );
  expect(waving.rightHand[1] - plain.rightHand[1]).toBeGreaterThan(0.4);
  expect(distance(waving.leftFoot, plain.leftFoot)).toBeLessThan(0.001);
  expect(() => play({ duration: 1, input: [{ t: 0, play: 'wav' }] }, options)).toThrow(
    'input[0].play: unknown clip "wav"; did you mean "wave"?',
  );
});

test('the tour takes the stairs at a run and at a sprint', () => {
  const onStairs = playTake(textOf('takes/tour.json')).filter(
    ({ position: [x, y, z] }) => Math.abs(x - 12) < 1.5 && z > 42 && z < 45 && y > 0.5,
  );
  const speeds = new Set(onStairs.map(({ velocity }) => Math.round(velocity[2])));
  expect([...speeds]).toEqual(expect.arrayContaining([-5, 8, -8]));
});

test('the platforms scenario is carried by two of them while it stands', () => {
  const frames = playTake(textOf('takes/platforms.json'));
  const at = (time) => frames[Math.round(60 * time)];
  expect(Math.abs(at(6).facing - at(5).facing)).toBeCloseTo(45, 0);
  expect(at(17).position[2] - at(13.5).position[2]).toBeGreaterThan(8);
  expect(at(17).position[1]).toBeCloseTo(0.25, 1);
});
