import { expect, test } from 'vitest';
import { G, play } from '../support/scenes.js';

const JUMP = 4.6;
const hop = (jumpCut, released, more = []) =>
  play({
    duration: 2.5,
    preset: { movement: { jumpCut } },
    input: [{ t: 0.5, jump: true }, { t: 0.5 + released, jump: false }, ...more],
  });
const apexOf = (frames) => Math.max(...frames.map(({ position }) => position[1]));

test('by default, and when the button is held to the top, a jump has its full height', () => {
  for (const frames of [hop(0, 0.05), hop(2, 0.6)])
    expect(apexOf(frames)).toBeCloseTo(JUMP ** 2 / (2 * G), 3);
});

test.for([0.05, 0.15, 0.3])(
  'released after %d s it rises as under three times the gravity, and its landing is foreseen',
  (released) => {
    const frames = hop(2, released);
    const speed = JUMP - G * released;
    expect(Math.abs(apexOf(frames) - (((JUMP + speed) / 2) * released + speed ** 2 / (6 * G)))).toBeLessThan(
      0.015,
    );
    const { t, landing } = frames.find((frame) => frame.t >= 0.5 + released - 1e-9);
    expect(
      Math.abs(frames.find((frame) => frame.t > t && frame.mode === 'ground').t - t - landing.time),
    ).toBeLessThanOrEqual(1 / 120);
  },
);

test('a launch that was no jump is not cut short', () => {
  const frames = play({
    duration: 2,
    preset: { movement: { jumpCut: 2 } },
    input: [{ t: 0.1, impulse: [0, 6, 0] }],
  });
  expect(apexOf(frames)).toBeCloseTo(36 / (2 * G), 3);
});
