import { describe, expect, test } from 'vitest';
import { between, box, FLOOR, largest, play, radians, slope, toward } from '../support/scenes.js';

const ahead = [{ t: 0, move: [0, 1] }];
const speedOf = ({ velocity }) => Math.hypot(velocity[0], velocity[2]);

describe('on the flat', () => {
  test('a start covers ½at², and then keeps the speed', () => {
    for (const { t, position } of play({
      duration: 1,
      input: ahead,
      preset: { movement: { acceleration: 13 } },
    })) {
      const expected = t < 5 / 13 ? (13 * t * t) / 2 : 5 * t - 25 / 26;
      expect(position[2]).toBeCloseTo(expected, 9);
      expect(position[1]).toBeCloseTo(0, 9);
    }
  });

  test.each([
    [{ move: [0, 0.3] }, 1.5],
    [{ move: [1, 1] }, 5],
    [{ move: [0, 1], sprint: true }, 8],
    [{ move: [0.5, 0], sprint: true }, 4],
  ])('the stick %j gives %d m/s', (input, speed) => {
    expect(speedOf(play({ duration: 1, input: [{ t: 0, ...input }] }).at(-1))).toBeCloseTo(speed, 9);
  });

  test('the seams of a tiled floor take no speed', () => {
    const boxes = Array.from({ length: 30 }, (_, i) => box([-5, 5], [-1, 0], [i * 0.7 - 1, i * 0.7 - 0.3]));
    const frames = between(play({ duration: 3, level: { boxes }, input: ahead }), 0.25);
    expect(largest(frames.map(({ t, position }) => position[2] - (5 * t - 0.625)))).toBeLessThan(1e-6);
    expect(largest(frames.map(({ position }) => position[1]))).toBeLessThan(1e-6);
  });
});

describe('walls', () => {
  const wall = box([-500, 500], [0, 3], [5, 5.01]);

  test('held into a wall, it stops one radius short', () => {
    const last = play({ duration: 3, level: { boxes: [FLOOR, wall] }, input: ahead }).at(-1);
    expect(last.position[2]).toBeCloseTo(4.7, 6);
    expect(speedOf(last)).toBeLessThan(1e-9);
  });

  test('at an angle it slides along with the part of its speed that lies that way', () => {
    const last = play({
      duration: 5,
      level: { boxes: [FLOOR, wall] },
      input: [{ t: 0, move: toward(30) }],
    }).at(-1);
    expect(last.position[2]).toBeCloseTo(4.7, 6);
    expect(last.velocity[0]).toBeCloseTo(2.5, 3);
  });

  test.each([30, 60, 90])('it comes to rest in a corner of %d°', (angle) => {
    const side = (sign) => ({ center: [0, 1, 8], size: [0.01, 4, 40], rotation: [0, (sign * angle) / 2, 0] });
    const frames = play({
      duration: 5,
      level: { boxes: [FLOOR, side(1), side(-1)] },
      input: [{ t: 0, move: toward(5) }],
    });
    for (const { position, mode } of between(frames, 4)) {
      expect(position[2]).toBeCloseTo(8 - 0.305 / Math.sin(radians(angle / 2)), 3);
      expect(mode).toBe('ground');
    }
  });

  test.each([0, 0.13, 0.29, 0.41])('at 60 m/s a sheet of 1 cm stops it, from an offset of %d', (offset) => {
    const frames = play({
      duration: 2,
      level: { boxes: [FLOOR, box([-9, 9], [0, 3], [40 + offset, 40.01 + offset])] },
      preset: { movement: { runSpeed: 60, acceleration: 200, radius: 0.1 } },
      input: ahead,
    });
    expect(largest(frames.map(speedOf))).toBeCloseTo(60);
    expect(largest(frames.map(({ position }) => position[2]))).toBeCloseTo(39.9 + offset, 6);
  });

  test('a beam at head height stops it, and one above the head does not', () => {
    const reached = (underside) =>
      play({ duration: 2, level: { boxes: [FLOOR, box([-5, 5], [underside, 3], [4, 5])] }, input: ahead }).at(
        -1,
      ).position[2];
    expect(reached(1.6)).toBeLessThan(4);
    expect(reached(1.76)).toBeCloseTo(9.375, 6);
  });
});

describe('slopes and steps', () => {
  test.each([-45, -20, 20, 45, 50])('it keeps its footing and speed on a slope of %d°', (angle) => {
    const frames = play({
      duration: 2,
      level: { boxes: [slope(angle)] },
      input: [{ t: 0, move: [0, 1], sprint: true }],
    });
    expect(frames.every(({ mode }) => mode === 'ground')).toBe(true);
    const [, y, z] = frames.at(-1).position;
    expect(z).toBeCloseTo(16 - 1.6, 5);
    expect(y).toBeCloseTo(z * Math.tan(radians(angle)) + 0.3 * (1 / Math.cos(radians(angle)) - 1), 3);
  });

  test('standing on a slope, it does not creep', () => {
    const frames = play({ duration: 2, level: { boxes: [slope(35)] } });
    expect(frames.at(-1).position).toEqual(frames[0].position.map((value) => expect.closeTo(value, 9)));
  });

  test('neither running nor jumping gets it up a slope that is too steep', () => {
    const jumps = Array.from({ length: 30 }, (_, i) => ({ t: 3 + i / 5, jump: i % 2 === 0 }));
    const frames = play({
      duration: 10,
      level: { boxes: [FLOOR, slope(56)] },
      start: { position: [0, 0, -4] },
      preset: { movement: { airControl: 1 } },
      input: [...ahead, ...jumps],
    });
    expect(largest(between(frames, 0, 3).map(({ position }) => position[1]))).toBeLessThan(0.001);
    expect(largest(frames.map(({ position }) => position[1]))).toBeLessThan(1.1);
  });

  const stairs = Array.from({ length: 12 }, (_, i) => box([-2, 2], [0, 0.18 * (i + 1)], [2 + 0.28 * i, 40]));

  test.each([0.1, 0.3, 1])(
    'with the stick at %d it goes up stairs and down again without leaving them',
    (stick) => {
      const half = 2 / stick;
      const frames = play({
        duration: 2 * half + 0.5,
        level: { boxes: [FLOOR, ...stairs] },
        input: [
          { t: 0, move: [0, stick] },
          { t: half, move: [0, -stick] },
        ],
      });
      expect(frames.every(({ mode }) => mode === 'ground')).toBe(true);
      expect(between(frames, half)[0].position[1]).toBeCloseTo(2.16, 6);
      expect(between(frames, half)[0].position[2]).toBeCloseTo(10 - 0.625 * stick * stick, 2);
      expect(frames.at(-1).position[1]).toBeCloseTo(0, 6);
    },
  );

  test.each([
    [0.35, 0.35],
    [0.37, 0],
  ])('at a step of %d m it ends at a height of %d', (height, reached) => {
    const frames = play({
      duration: 2,
      level: { boxes: [FLOOR, box([-9, 9], [0, height], [3, 30])] },
      input: ahead,
    });
    expect(frames.at(-1).position[1]).toBeCloseTo(reached, 6);
  });

  test('it runs off a ledge level, and does not roll down the lip', () => {
    const frames = play({
      duration: 2,
      level: { boxes: [FLOOR, box([-2, 2], [0, 3], [-2, 4])] },
      start: { position: [0, 3, 0] },
      input: ahead,
    });
    const off = frames.find(({ mode }) => mode === 'air');
    expect(off.position[1]).toBeCloseTo(3, 6);
    expect(off.position[2]).toBeGreaterThan(4.25);
    expect(off.landing.time).toBeCloseTo(Math.sqrt(6 / 9.81), 3);
  });

  test('a start inside the floor is lifted onto it', () => {
    expect(play({ duration: 0, start: { position: [1, -0.4, 2] } })[0]).toMatchObject({
      mode: 'ground',
      position: [1, expect.closeTo(0), 2],
    });
  });
});
