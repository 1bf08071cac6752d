import { expect, test } from 'vitest';
import { between, box, FLOOR, G, largest, play, slope } from '../support/scenes.js';

const heights = (frames) => frames.map(({ position }) => position[1]);
const takeOffs = (frames) =>
  frames.filter((frame, i) => frame.velocity[1] > 4 && frames[i - 1].velocity[1] <= 0);

test('a jump follows its parabola', () => {
  const frames = play({
    duration: 0.5,
    preset: { movement: { gravity: 23, jumpSpeed: 7 } },
    input: [{ t: 0, jump: true }],
  });
  for (const { t, position, fallen } of frames) {
    expect(position[1]).toBeCloseTo(7 * t - 11.5 * t * t, 9);
    if (t > 7 / 23) expect(fallen).toBeCloseTo(49 / 46 - position[1], 9);
  }
});

test('a start above the ground is a fall with no drag', () => {
  const frames = play({ duration: 4, start: { position: [0, 100, 0] } });
  expect(frames[0].mode).toBe('air');
  expect(frames.at(-1).position[1]).toBeCloseTo(100 - 8 * G, 8);
});

test('a held button jumps once', () => {
  expect(takeOffs(play({ duration: 4, input: [{ t: 0.5, jump: true }] }))).toHaveLength(1);
});

test('a press in mid-air does nothing, and one just before landing is remembered', () => {
  const pressedAgainAt = (t) =>
    play({
      duration: 3,
      input: [
        { t: 0.5, jump: true },
        { t: 0.6, jump: false },
        { t, jump: true },
      ],
    });
  expect(takeOffs(pressedAgainAt(1))).toHaveLength(1);
  expect(takeOffs(pressedAgainAt(1.4))).toHaveLength(2);
});

test('a jump still works just after running off a ledge', () => {
  const take = { duration: 2, level: { boxes: [box([-2, 2], [-1, 0], [-2, 4])] } };
  const off = play({ ...take, input: [{ t: 0, move: [0, 1] }] }).find(({ mode }) => mode === 'air').t;
  const late = (by) =>
    play({
      ...take,
      input: [
        { t: 0, move: [0, 1] },
        { t: off + by, jump: true },
      ],
    });
  expect(takeOffs(late(0.05))).toHaveLength(1);
  expect(takeOffs(late(0.15))).toHaveLength(0);
});

test.each([0, 0.25, 1])(
  'an air control of %d scales the acceleration, and a released stick coasts',
  (airControl) => {
    const frames = play({
      duration: 1,
      start: { position: [0, 50, 0] },
      preset: { movement: { airControl } },
      input: [
        { t: 0, move: [1, 0] },
        { t: 0.2, move: [0, 0] },
      ],
    });
    expect(frames.at(-1).velocity[0]).toBeCloseTo(20 * airControl * 0.2, 9);
  },
);

test('a ceiling ends the rise', () => {
  const frames = play({
    duration: 1,
    level: { boxes: [FLOOR, box([-5, 5], [2.2, 3], [-5, 5])] },
    input: [{ t: 0, jump: true }],
  });
  expect(largest(heights(frames))).toBeCloseTo(0.45, 6);
  expect(frames.at(-1).mode).toBe('ground');
});

test('a landing costs no distance', () => {
  const frames = play({
    duration: 3,
    input: [
      { t: 0, move: [0, 1] },
      { t: 1, jump: true },
    ],
  });
  expect(frames.at(-1).position[2]).toBeCloseTo(15 - 0.625, 9);
});

test('nor does a landing that jumps again at once', () => {
  const input = [
    { t: 0, move: [0, 1] },
    { t: 1, jump: true },
    { t: 1.2, jump: false },
    { t: 1.9, jump: true },
  ];
  expect(play({ duration: 3, input }).at(-1).position[2]).toBeCloseTo(15 - 0.625, 9);
});

test('a fall at over 60 m/s does not pass through a floor of 1 cm', () => {
  const frames = play({
    duration: 4,
    level: { boxes: [box([-5, 5], [-0.01, 0], [-5, 5])] },
    start: { position: [0, 200, 0] },
    preset: { movement: { gravity: 60 } },
  });
  expect(Math.min(...heights(frames))).toBeCloseTo(0, 6);
});

test('it slides down a steep slope to the ground', () => {
  const frames = play({ duration: 3, level: { boxes: [FLOOR, slope(70)] }, start: { position: [0, 9, 2] } });
  expect(frames.find(({ mode }) => mode === 'ground').position[1]).toBeCloseTo(0, 3);
});

test('wedged between two steep slopes, it stands and can walk out along them', () => {
  const frames = play({
    duration: 4,
    level: { boxes: [slope(65), slope(-65)] },
    start: { position: [0, 4, 0.4] },
    input: [{ t: 2, move: [1, 0] }],
  });
  expect(between(frames, 1.9).every(({ mode }) => mode === 'ground')).toBe(true);
  expect(frames.at(-1).position[0]).toBeGreaterThan(9);
});
