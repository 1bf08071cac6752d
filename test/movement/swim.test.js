import { describe, expect, test } from 'vitest';
import { figure } from '../support/figure.js';
import { between, box, dressed, FLOOR, largest, play, slope, TICK, toward } from '../support/scenes.js';
import { cliff, SEA } from '../support/waters.js';

const AFLOAT = -0.77 * 1.75;
const speedOf = ({ velocity }) => Math.hypot(...velocity);
const modesOf = (frames) => frames.map(({ mode }) => mode).filter((mode, i, all) => mode !== all[i - 1]);
const steps = (frames, signal) => frames.slice(1).map((frame, i) => frame[signal] - frames[i][signal]);
const RUN = { t: 0, move: [0, 1] };

describe.each([
  ['a glide', 12, [{ ...RUN, glide: true }]],
  [
    'a banked glide',
    12,
    [
      { ...RUN, glide: true },
      { t: 3.5, move: toward(170) },
    ],
  ],
  [
    'a dive',
    25,
    [
      { ...RUN, glide: true },
      { t: 3, pitch: -1 },
    ],
  ],
  ['a fall off a cliff', 10, [RUN]],
  ['a fall with the stick let go', 30, [RUN, { t: 1.5, move: [0, 0] }]],
])('into the water from %s', (name, height, input) => {
  const take = { ...cliff(height), duration: 12, input };

  test('it is one motion: pitch and lean change by at most 2° a frame, and the speed falls', () => {
    const frames = play(take, { hz: 60 });
    const entry = frames.find(({ mode }) => mode === 'swim');
    const around = between(frames, entry.t - 0.7, entry.t + 4);
    expect(figure(`${name}: pitch, ° a frame`, largest(steps(around, 'pitch')))).toBeLessThanOrEqual(2);
    expect(figure(`${name}: lean, ° a frame`, largest(steps(around, 'lean')))).toBeLessThanOrEqual(2);
    expect(
      figure(`${name}: speed left`, speedOf(between(frames, entry.t + 1.5)[0]) / speedOf(entry)),
    ).toBeLessThan(0.7);
    expect(modesOf(between(frames, entry.t))).toEqual(['swim']);
  });

  test('it was foreseen within a tick, at the surface', () => {
    const frames = play(take);
    const entry = frames.find(({ mode }) => mode === 'swim');
    const before = between(frames, Math.max(input.at(-1).t, 1.5), entry.t - 1e-6);
    expect(before.length).toBeGreaterThan(60);
    for (const { t, landing } of before) {
      expect(landing).toMatchObject({
        surface: 'water',
        point: [expect.anything(), expect.closeTo(0, 9), expect.anything()],
      });
      expect(Math.abs(t + landing.time - entry.t)).toBeLessThanOrEqual(TICK);
    }
  });
});

test.each([0.3, 1.8, 8])(
  'with a drag of %d a dive plunges, curves back up and floats, without bobbing out',
  (waterDrag) => {
    const frames = play(
      { ...cliff(15), duration: 25, preset: { movement: { waterDrag } }, input: [RUN] },
      { hz: 20 },
    );
    expect(Math.min(...frames.map(({ position }) => position[1]))).toBeLessThan(AFLOAT - 0.1);
    expect(modesOf(frames)).toEqual(['ground', 'air', 'swim']);
    expect(frames.at(-1).position[1]).toBeCloseTo(AFLOAT, 1);
    expect(speedOf(frames.at(-1))).toBeCloseTo(2.2, 1);
  },
);

test('it swims down and up by the pitch, and not out of the water', () => {
  const frames = play({
    duration: 12,
    level: SEA,
    start: { position: [0, AFLOAT, 0] },
    input: [
      { ...RUN, pitch: -1 },
      { t: 4, pitch: 1 },
    ],
  });
  expect(frames[480].pitch).toBeCloseTo(-55, -0.5);
  expect(frames[480].position[1]).toBeLessThan(-6);
  expect(modesOf(frames)).toEqual(['swim']);
  expect(frames.at(-1).position[1]).toBeCloseTo(AFLOAT, 1);
});

describe.each([4, 15, 35])('on a beach of %d°', (angle) => {
  const level = { boxes: [slope(angle)], water: SEA.water };
  const deep = -2.5 / Math.tan((angle * Math.PI) / 180);

  test.each([0.25, 1])(
    'with the stick at %d it wades in, swims, and wades out, changing mode once each way',
    (stick) => {
      const half = (4 - deep / 2) / stick;
      const frames = play(
        {
          duration: 2.6 * half,
          level,
          input: [
            { t: 0, move: [0, -stick] },
            { t: half, move: [0, stick] },
          ],
        },
        { hz: 120 },
      );
      expect(modesOf(frames)).toEqual(['ground', 'swim', 'ground']);
      expect(frames.at(-1).position[1]).toBeGreaterThan(0);
    },
  );

  test('going along the waterline does not flicker', () => {
    for (const depth of [1.15, 1.25, 1.35, 1.45]) {
      const start = { position: [0, -depth, (-depth / 2.5) * -deep] };
      expect(
        modesOf(play({ duration: 5, level, start, input: [{ t: 0, move: [1, 0] }] })).length,
      ).toBeLessThanOrEqual(2);
    }
  });
});

test('a puddle is fallen through to the ground, and slows a run', () => {
  const frames = play({
    duration: 3,
    level: { boxes: [FLOOR], water: [box([-99, 99], [0, 0.6], [-99, 99])] },
    start: { position: [0, 3, 0] },
    input: [RUN],
  });
  expect(frames[0].landing.surface).toBe('ground');
  expect(modesOf(frames)).toEqual(['air', 'ground']);
  expect(speedOf(frames.at(-1))).toBeLessThan(4);
});

test('a jump at the surface gets it onto a low bank', () => {
  const frames = play({
    ...cliff(0.3),
    start: { position: [0, AFLOAT, 8] },
    duration: 4.3,
    input: [
      { t: 0, move: [0, -1] },
      { t: 3, jump: true },
    ],
  });
  expect(modesOf(frames)).toEqual(['swim', 'air', 'ground']);
  expect(frames.at(-1).position[1]).toBeCloseTo(0.3, 6);
});

test("a mode's own window fades in, and the tracking goes on", () => {
  const input = [RUN, { t: 1, move: [1, 0] }, { t: 1.3, jump: true }];
  const air = { lean: { window: 2, bias: -1 } };
  const [plain, faded, sudden] = [{}, { air }, { air, modeFade: 0.01 }].map((history) =>
    play({ duration: 2, preset: { history }, input }),
  );
  const gaps = (frames) => frames.map(({ lean }, i) => lean - plain[i].lean);
  expect(largest(gaps(faded).slice(0, 157))).toBe(0);
  expect(largest(gaps(faded))).toBeGreaterThan(10);
  expect(largest(steps(faded, 'lean'))).toBeLessThan(largest(steps(sudden, 'lean')) / 4);
});

test('treading water, the head is clear of it; a change of bank gives a short reaction', async () => {
  const input = [
    { t: 3, move: [0, 1] },
    { t: 6, move: [1, 0] },
  ];
  const frames = play(
    { duration: 10, level: SEA, start: { position: [0, AFLOAT, 0] }, input },
    await dressed(),
  );
  for (const { joints } of between(frames, 1, 3)) expect(joints.head[1]).toBeGreaterThan(0.05);
  expect(largest(between(frames, 6, 7).map(({ blend }) => blend.reaction[0]))).toBeGreaterThan(0.25);
  expect(largest(frames.at(-1).blend.reaction)).toBeLessThan(0.02);
});
