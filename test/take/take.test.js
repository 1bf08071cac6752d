import { describe, expect, test } from 'vitest';
import { formatPreset, parsePreset, parseTake, playTake } from '../../src/index.ts';
import { figure } from '../support/figure.js';
import { distance, dressed, largest, play, steer, takeOf, turnBetween } from '../support/scenes.js';

test('one take gives the same frames at 30, 60 and 144 Hz', async () => {
  const input = [
    ...steer(4, (t) => 50 * Math.sin(3 * t)),
    { t: 2.013, jump: true },
    { t: 4.5, move: [0, 0] },
  ];
  const options = await dressed();
  const [slow, ...others] = [30, 60, 144].map((hz) => play({ duration: 6, input }, { ...options, hz }));
  const pairs = others.flatMap((frames) =>
    frames.flatMap((frame) =>
      slow.filter(({ t }) => Math.abs(t - frame.t) < 1e-9).map((twin) => [frame, twin]),
    ),
  );
  expect(pairs).toHaveLength(181 + 37);
  const metres = pairs.flatMap(([a, b]) => [
    distance(a.position, b.position),
    distance(a.joints.leftHand, b.joints.leftHand),
    distance(a.joints.rightFoot, b.joints.rightFoot),
  ]);
  const angles = pairs.flatMap(([a, b]) => [a.lean - b.lean, turnBetween(a.facing, b.facing)]);
  expect(figure('across frame rates, m', largest(metres))).toBeLessThan(0.01);
  expect(figure('across frame rates, °', largest(angles))).toBeLessThan(0.5);
});

test('frame i is at i / hz, up to the duration', () => {
  expect(play({ duration: 0.3 }, { hz: 10 }).map(({ t }) => t)).toEqual([0, 0.1, 0.2, 0.3]);
});

test('an entry acts from the first tick at or after its time; entries may share a time or be out of order', () => {
  const frames = play({
    duration: 1,
    input: [
      { t: 0.5, move: [0, 0] },
      { t: 0.101, move: [1, 0] },
      { t: 0.101, move: [0, 1] },
    ],
  });
  expect(frames.findIndex(({ velocity }) => velocity[2] > 0)).toBe(14);
  expect(frames.at(-1).velocity).toEqual([0, 0, 0].map((zero) => expect.closeTo(zero)));
  expect(frames.at(-1).position[0]).toBe(0);
});

test.each([60, 144])('at %d Hz a press that is let go within the same tick still jumps', (hz) => {
  const frames = play(
    {
      duration: 1,
      input: [
        { t: 0.501, jump: true },
        { t: 0.501, jump: false },
      ],
    },
    { hz },
  );
  expect(frames.at(-1).velocity[1]).toBeCloseTo(4.6 - (9.81 * 59) / 120, 6);
});

test("a preset is laid over the take's own, setting by setting", () => {
  const take = {
    duration: 1,
    preset: { movement: { runSpeed: 2, acceleration: 1 } },
    input: [{ t: 0, move: [0, 1] }],
  };
  expect(play(take, { preset: { movement: { acceleration: 50 } } }).at(-1).velocity[2]).toBe(2);
});

describe('a bad take is refused in one line that names the place and the cause', () => {
  test.each([
    [{}, 'duration: is missing'],
    [{ duration: '6' }, 'duration: expected number, got "6"'],
    [{ duration: 1e9 }, 'duration: expected number to be <=14400, got 1000000000'],
    [{ duraton: 6 }, 'unknown key "duraton"; did you mean "duration"?'],
    [{ duration: 1, version: 2 }, 'version: 2 needs a newer Forestep'],
    [{ duration: 1, format: 'forestep-preset' }, 'format: expected "forestep-take", got "forestep-preset"'],
    [{ duration: 1, level: 'playgrond' }, 'level: unknown level "playgrond"; did you mean "playground"?'],
    [
      { duration: 1, level: { boxes: [{ center: [0, 0, 0], size: [1, -1, 1] }] } },
      'level.boxes[0].size[1]: expected number to be >=0, got -1',
    ],
    [{ duration: 1, input: [{ t: 0 }, { t: 1, move: [1] }] }, 'input[1].move'],
    [{ duration: 1, input: [{ t: 0, jmup: true }] }, 'input[0]: unknown key "jmup"; did you mean "jump"?'],
    [
      { duration: 1, preset: { movement: { gravity: -9.81 } } },
      'preset.movement.gravity: expected a number from 1 to 60 m/s², got -9.81',
    ],
    [
      { duration: 1, preset: { history: { lean: 0.3 } } },
      'preset.history.lean: expected an object of settings, got 0.3',
    ],
    [{ duration: 1, preset: { history: { lean: { method: 'turnrate' } } } }, 'did you mean "turnRate"?'],
  ])('%j', (take, message) => {
    expect(() => playTake(takeOf(take))).toThrow(message);
  });

  test('broken JSON, by line and column', () => {
    expect(() => parseTake('{\n  "format": "forestep-take",\n}')).toThrow(
      /^line 3, column 1: not valid JSON[^\n]*$/,
    );
  });

  test.each(['null', '[]', '7', '"take"'])('%s', (text) => {
    expect(() => parseTake(text)).toThrow('format: expected "forestep-take", got none');
  });
});

test('a preset file holds only what differs, and reads back', () => {
  const text = formatPreset({ movement: { runSpeed: 5, gravity: 20 }, history: { lean: { bias: 0 } } });
  expect(JSON.parse(text)).toEqual({
    format: 'forestep-preset',
    version: 1,
    movement: { gravity: 20 },
    history: { lean: { bias: 0 } },
  });
  expect(parsePreset(text)).toEqual({ movement: { gravity: 20 }, history: { lean: { bias: 0 } } });
  const drop = { duration: 1, start: { position: [0, 50, 0] } };
  expect(play({ ...drop, preset: JSON.parse(text) }).at(-1).position[1]).toBeCloseTo(40);
  expect(play(drop, { preset: JSON.parse(text) }).at(-1).position[1]).toBeCloseTo(40);
});
