import { expect, test } from 'vitest';
import { judge } from '../../src/analysis/herd-trials.ts';
import { parseTake, playTake } from '../../src/index.ts';
import { Playback } from '../../src/take/playback.ts';

const takeOf = (content) => ({ format: 'forestep-take', version: 1, duration: 5, ...content });
const RUN = takeOf({
  level: 'meadow',
  herd: { count: 20, center: [0, 25], radius: 8, seed: 2, wolves: [{ position: [60, 60], speed: 8 }] },
  input: [{ t: 0.51, move: [0, 1], sprint: true }],
});

test('elk flee the player, and give the same frames at any rate', () => {
  const frames = playTake(RUN, { hz: 120 });
  expect(frames[60].herd.every(([, , vx, vz]) => vx === 0 && vz === 0)).toBe(true);
  expect(frames[420].herd.every(([, z, , vz]) => z > frames[420].position[2] && vz > 4)).toBe(true);
  for (const hz of [24, 40]) {
    for (const [i, frame] of playTake(RUN, { hz }).entries()) {
      const { herd, wolves } = frames[(i * 120) / hz];
      expect([frame.herd, frame.wolves]).toEqual([herd, wolves]);
    }
  }
});

test('a frame has each elk where it was put, and velocities that agree with the positions', () => {
  const positions = [
    [3, 40],
    [-2.5, 44],
  ];
  const frames = playTake(takeOf({ herd: { positions, wolves: [{ position: [0, 20] }] } }));
  expect(frames[0].herd).toEqual(positions.map((position) => [...position, 0, 0]));
  for (let i = 1; i < frames.length - 1; i++)
    for (const k of [0, 1])
      expect(
        Math.abs(30 * (frames[i + 1].herd[0][k] - frames[i - 1].herd[0][k]) - frames[i].herd[0][k + 2]),
      ).toBeLessThan(0.1);
  expect(playTake(takeOf({ duration: 0 }))[0]).not.toHaveProperty('herd');
});

test('the chase holds its figures when judged from frames', () => {
  const herd = {
    count: 50,
    center: [500, 500],
    radius: 12,
    seed: 1004,
    wolves: [{ position: [475, 500], speed: 8 }],
  };
  const trial = judge(
    playTake(takeOf({ duration: 40, herd })).map((frame) => frame.herd),
    60,
  );
  expect(trial).toMatchObject({ whole: true });
  expect(trial.stretch).toBeGreaterThan(3);
  expect(trial.fastestTurn).toBeLessThanOrEqual(70);
  expect(trial.alarmTime).toBeLessThanOrEqual(2.5);
});

test('scrubbing back and playing on gives the same herd', () => {
  const describe = (playback, time) => {
    playback.playTo(time);
    return playback.participants[0].describe();
  };
  const playback = new Playback(parseTake(RUN));
  const then = describe(playback, 2.013);
  const snapshot = structuredClone(playback.snapshot());
  const later = describe(playback, 5);
  for (const other of [playback, new Playback(parseTake(RUN))]) {
    other.restore(snapshot);
    expect(other.participants[0].describe()).toEqual(then);
    expect(describe(other, 5)).toEqual(later);
  }
});

test("a take's preset tunes the herd, and its boxes are in the way", () => {
  const wall = { center: [0, 1, 60], size: [400, 2, 1] };
  const level = { boxes: [{ center: [0, -0.5, 0], size: [400, 1, 400] }, wall] };
  const herd = { count: 10, center: [0, 30], wolves: [{ position: [0, 10], speed: 4 }] };
  const rows = playTake(takeOf({ duration: 12, level, herd, preset: { herd: { fleeSpeed: 5 } } }), {
    hz: 10,
  }).flatMap((frame) => frame.herd);
  expect(Math.max(...rows.map(([, z]) => z))).toBeLessThan(59);
  expect(Math.max(...rows.map(([, z]) => z))).toBeGreaterThan(54);
  expect(Math.max(...rows.map(([, , vx, vz]) => Math.hypot(vx, vz)))).toBeLessThanOrEqual(6.5);
});

test.each([
  [{ herd: { count: 1e9 } }, /^herd\.count: .*20000, got 1000000000/],
  [
    {
      herd: {
        positions: [
          [0, 0],
          [0, null],
        ],
      },
    },
    /^herd\.positions\[1\]\[1\]: /,
  ],
  [{ herd: { center: [1e30, 0] } }, /^herd\.center\[0\]: /],
  [{ herd: { wolfs: [] } }, /did you mean "wolves"/],
  [
    { herd: { center: [9000, 0] }, level: 'meadow' },
    /^herd\.center: there is too little free ground within 12 m of \[9000, 0\]/,
  ],
  [{ level: { terrain: { hills: 500 } } }, /^level\.terrain\.hills: /],
])('a bad herd is refused by its place and cause: %#', (content, message) => {
  expect(() => playTake(takeOf(content))).toThrow(message);
});
