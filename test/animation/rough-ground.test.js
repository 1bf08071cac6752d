import { describe, expect, test } from 'vitest';
import { FootPlacement } from '../../src/animation/feet/foot-placement.ts';
import { ArmClearance } from '../../src/animation/stages/arm-clearance.ts';
import { glitchesIn } from '../support/glitches.js';
import { box, dressed, FLOOR, FORWARD } from '../support/scenes.js';
import { withoutStage } from '../support/without-stage.js';

const wearing = await dressed();
const wordsOf = (take, kinds) =>
  glitchesIn(take, wearing)
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ time, description }) => `${time.toFixed(2)} s: ${description}`);
const BODY = ['sink', 'torso', 'limb', 'fold'];

describe.for([0.2, 1, 5])('over a floor %d m thick', (thickness) => {
  const floor = box([-30, 30], [-thickness, 0], [-30, 30]);

  test.for([0.15, 0.3, 0.42])('the body stays whole as it runs off a step of %d m', (height) => {
    const level = { boxes: [floor, box([-4, 4], [0, height], [-5, 3])] };
    const take = {
      duration: 2,
      level,
      start: { position: [0, height, -0.9] },
      input: [{ t: 0, ...FORWARD }],
    };
    expect(wordsOf(take, BODY)).toEqual([]);
  });
});

describe.for([
  ['walks', { move: [0, 0.3] }, 4],
  ['runs', FORWARD, 2],
  ['sprints', { ...FORWARD, sprint: true }, 1.6],
])('the body stays whole as it %s', ([, input, duration]) => {
  const treads = Array.from({ length: 10 }, (_, i) => box([-3, 3], [0, 0.17 * (i + 1)], [2 + 0.28 * i, 30]));
  const level = { boxes: [FLOOR, ...treads] };

  test('up stairs, and only with its feet placed', () => {
    const take = { duration, level, input: [{ t: 0, ...input }] };
    expect(wordsOf(take, BODY)).toEqual([]);
    expect(withoutStage(FootPlacement, () => wordsOf(take, BODY))).not.toEqual([]);
  });

  test('down stairs', () => {
    const start = { position: [0, 1.7, 6.5], yaw: 180 };
    expect(
      wordsOf({ duration, level, start, input: [{ t: 0, ...input, move: [0, -input.move[1]] }] }, BODY),
    ).toEqual([]);
  });
});

test('the lean of a turn round a corner keeps the head out of the wall', () => {
  const level = { boxes: [FLOOR, box([0.8, 10], [0, 3], [-15, 5.3])] };
  const take = {
    duration: 2,
    level,
    input: [
      { t: 0, ...FORWARD },
      { t: 1.1, move: [1, 0] },
    ],
  };
  expect(wordsOf(take, ['torso'])).toEqual([]);
  expect(wordsOf({ ...take, preset: { animation: { wallClearance: false } } }, ['torso'])).not.toEqual([]);
});

test('a jump at a wall keeps the limbs out of it', () => {
  const level = { boxes: [FLOOR, box([-5, 5], [0, 4], [6, 7])] };
  const take = {
    duration: 3,
    level,
    input: [
      { t: 0, ...FORWARD },
      { t: 1.1, jump: true },
    ],
  };
  expect(wordsOf(take, ['torso', 'limb'])).toEqual([]);
  expect(withoutStage(ArmClearance, () => wordsOf(take, ['limb']))).not.toEqual([]);
});
