import { expect, test } from 'vitest';
import { figure } from '../support/figure.js';
import { between, degrees, largest, play, steer, toward, turnBetween } from '../support/scenes.js';

const headingOf = ({ velocity }) => degrees(Math.atan2(velocity[0], velocity[2]));
const turns = (frames) => frames.slice(1).map(({ facing }, i) => turnBetween(frames[i].facing, facing));
const lateBy = (frames) =>
  frames.find(({ facing }) => facing >= 45).t - frames.find((frame) => headingOf(frame) >= 45).t;

test('it is halfway round a 90° turn soon after the velocity', () => {
  const frames = play({
    duration: 4,
    input: [
      { t: 0, move: [0, 1] },
      { t: 2, move: [1, 0] },
    ],
  });
  expect(figure('facing behind velocity, s', lateBy(frames))).toBeLessThanOrEqual(0.2);
  expect(frames.at(-1).facing).toBeCloseTo(90, 3);
  for (const frame of between(frames, 1))
    expect(frame.facing + frame.moveAngle).toBeCloseTo(headingOf(frame), 6);
});

test('a real turn that comes straight out of flicks is still answered', () => {
  const frames = play({
    duration: 6,
    input: steer(6, (t) => (t < 1 ? 0 : t < 4 ? (Math.floor(t * 8 + 0.5) % 2 ? -45 : 45) : 90)),
  });
  expect(figure('the same, out of flicks, s', lateBy(between(frames, 4)))).toBeLessThanOrEqual(0.3);
});

test('it holds at rest, from the start and after a stop', () => {
  const frames = play({
    duration: 5,
    start: { yaw: 130 },
    input: [
      { t: 1, move: toward(-70) },
      { t: 2, move: [0, 0] },
    ],
  });
  expect(largest(between(frames, 0, 1).map(({ facing }) => facing - 130))).toBeLessThan(1e-9);
  expect(largest(between(frames, 2).map(({ facing }) => facing + 70))).toBeLessThan(0.01);
  expect(frames.at(-1).moveAngle).toBe(0);
});

test('the slowest creep still comes to face its way', () => {
  expect(play({ duration: 4, input: [{ t: 0, move: [0.02, 0] }] }).at(-1).facing).toBeCloseTo(90, 3);
});

test.each([
  [0, 180],
  [0, 179],
  [0, -179],
  [90, -90],
  [37, -143],
  [180, 0],
])('a reversal from %d° to %d° picks one side and keeps to it', (from, to) => {
  const frames = between(
    play({
      duration: 4,
      start: { yaw: from },
      input: [
        { t: 0, move: toward(from) },
        { t: 2, move: toward(to) },
      ],
    }),
    2,
  );
  const steps = turns(frames);
  expect(steps.reduce((sum, step) => sum + Math.abs(step), 0)).toBeLessThan(182);
  expect(largest(steps)).toBeLessThanOrEqual(6 + 1e-6);
  expect(turnBetween(between(frames, 2.9)[0].facing, to)).toBeCloseTo(0, 0);
});

test('passing from 179° to −179° is a turn of 2°', () => {
  const frames = between(
    play(
      {
        duration: 3,
        start: { yaw: 179 },
        input: [
          { t: 0, move: toward(179) },
          { t: 1, move: toward(-179) },
        ],
      },
      { hz: 144 },
    ),
    1,
  );
  expect(turns(frames).reduce((sum, step) => sum + Math.abs(step), 0)).toBeCloseTo(2, 2);
  expect(largest(frames.map(({ lean }) => lean))).toBeLessThan(5);
});
