import { describe, expect, test } from 'vitest';
import { figure } from '../support/figure.js';
import {
  between,
  degrees,
  distance,
  dressed,
  G,
  largest,
  play,
  steer,
  swing,
  TICK,
  toward,
  turnBetween,
} from '../support/scenes.js';
import { cliff, SEA } from '../support/waters.js';

const HIGH = { level: { boxes: [] }, start: { position: [0, 0, 0] } };
const GLIDE = { t: 0, glide: true, move: [0, 1] };
const speedOf = ({ velocity }) => Math.hypot(...velocity);
const slopeOf = ({ velocity: [x, y, z] }) => degrees(Math.atan2(y, Math.hypot(x, z)));

test.each([3, 12, 25])('a glide settles at its speed of %d m/s, and at its slope', (glideSpeed) => {
  const last = play(
    { ...HIGH, duration: 20, preset: { movement: { glideSpeed } }, input: [GLIDE] },
    { hz: 1 },
  ).at(-1);
  expect(last.mode).toBe('glide');
  expect(speedOf(last) / glideSpeed).toBeCloseTo(1, 1.5);
  expect([slopeOf(last), last.pitch]).toEqual([expect.closeTo(-18, 0), expect.closeTo(-18, 0)]);
});

test('a dive buys speed with height, a flare spends it on a climb, and energy is never gained', () => {
  const frames = play({ ...HIGH, duration: 16, input: [GLIDE, { t: 5, pitch: -1 }, { t: 9, pitch: 1 }] });
  const energy = frames.map((frame) => speedOf(frame) ** 2 / 2 + G * frame.position[1]);
  expect(energy.every((value, i) => i === 0 || value <= energy[i - 1] + 1e-4)).toBe(true);
  expect(speedOf(frames[9 * 120])).toBeGreaterThan(1.4 * speedOf(frames[5 * 120]));
  expect(Math.max(...between(frames, 9).map(slopeOf))).toBeGreaterThan(5);
  expect(speedOf(frames.at(-1))).toBeLessThan(8);
});

test.each([6, 12, 24])('a run is enough to open a glide of %d m/s without a stall', (glideSpeed) => {
  const frames = play({ ...cliff(500), duration: 6, preset: { movement: { glideSpeed } }, input: [GLIDE] });
  expect(Math.min(...frames.map(slopeOf))).toBeGreaterThan(-19);
});

test('it glides only while the button is held, and only in the air', () => {
  const frames = play({ duration: 3, input: [GLIDE, { t: 1, jump: true }, { t: 1.6, glide: false }] });
  expect([0.5, 1.3, 1.65, 3].map((t) => between(frames, t)[0].mode)).toEqual([
    'ground',
    'glide',
    'air',
    'ground',
  ]);
});

test('the stick banks it round to its direction', () => {
  const frames = play({ ...HIGH, duration: 10, input: [GLIDE, { t: 5, move: [1, 0] }] });
  expect(frames[6 * 120].yawRate).toBeCloseTo(60, -0.7);
  expect(frames[6 * 120].lean).toBeGreaterThan(30);
  expect(frames.at(-1).facing).toBeCloseTo(90, 0);
});

test('flicks are filtered as on the ground', () => {
  const flicks = steer(10, (t) => (t < 5 ? 0 : Math.floor(t * 8 + 0.5) % 2 ? -45 : 45));
  const frames = between(play({ ...HIGH, duration: 10, input: [GLIDE, ...flicks] }), 6.5);
  expect(swing(frames.map(({ yawRate }) => yawRate))).toBeLessThan(4);
  expect(swing(frames.map(({ facing }) => facing))).toBeLessThan(4);
});

test('a glide that opens in a vertical fall, or a swim straight down, does not spin', () => {
  const fall = play({ ...HIGH, duration: 6, start: { yaw: 70 }, input: [{ t: 3, glide: true, pitch: -1 }] });
  const sink = play({
    duration: 4,
    level: SEA,
    start: { position: [0, 9, 0], yaw: 70 },
    input: [{ t: 0, pitch: -1 }],
  });
  for (const frames of [fall, sink]) {
    expect(Math.min(...frames.map(({ pitch }) => pitch))).toBeCloseTo(-90, 0);
    expect(largest(frames.map(({ facing }) => turnBetween(70, facing)))).toBeLessThan(0.1);
    expect(largest(frames.map(({ yawRate }) => yawRate))).toBeLessThan(0.1);
  }
});

test("the landing follows a glide's real path, through a turn and a dive", () => {
  const frames = play({
    duration: 8,
    start: { position: [0, 25, 0] },
    input: [GLIDE, { t: 2, move: toward(120), pitch: -0.4 }],
  });
  const landed = frames.find(({ mode }) => mode === 'ground');
  for (const { t, landing } of between(frames, 2, landed.t - 1e-6)) {
    expect(Math.abs(t + landing.time - landed.t)).toBeLessThanOrEqual(TICK);
    expect(distance(landing.point, landed.position)).toBeLessThan(0.001);
  }
});

describe('no blend space needs touching when the physics change', { tags: 'long' }, () => {
  /** The least and the greatest that each axis reaches under full stick: both turns, then down and up. */
  async function ranges(space, movement) {
    const turning = steer(
      18,
      (t) => (t < 8 ? 0 : t < 13 ? 100 : -100) * (space === 'swim' ? 1.1 : 0.6) * (t - (t < 13 ? 6.5 : 16.5)),
    );
    const input = [
      { t: 0, glide: true },
      ...turning,
      { t: 18, move: [0, 1] },
      { t: 22, pitch: -1 },
      { t: 28, pitch: 1 },
    ];
    const where = space === 'swim' ? { level: SEA, start: { position: [0, -1.3, 0] } } : HIGH;
    const frames = play(
      { ...where, duration: 33, preset: { movement }, input },
      { ...(await dressed()), joints: false, hz: 20 },
    );
    return [0, 1].flatMap((axis) => {
      const values = between(frames, 8).flatMap(({ blend }) => blend[space]?.[axis] ?? []);
      return [Math.min(...values), Math.max(...values)];
    });
  }

  test.each(['glide', 'swim'])('%s', async (space) => {
    const usual = await ranges(space, {});
    expect(Math.min(...usual.map(Math.abs))).toBeGreaterThan(0.85);
    const moves = [];
    for (const [name, value] of Object.entries({
      glideSpeed: 12,
      gravity: G,
      waterDrag: 1.8,
      swimSpeed: 2.2,
    })) {
      for (const factor of [0.5, 2])
        moves.push(...(await ranges(space, { [name]: value * factor })).map((end, i) => end - usual[i]));
    }
    expect(figure(`${space} axes move by`, largest(moves))).toBeLessThanOrEqual(0.15);
  });
});
