import { describe, expect, test } from 'vitest';
import { figure } from '../support/figure.js';
import { seeded } from '../support/random.js';
import { box, play, steer, toward } from '../support/scenes.js';
import { apart, changes, levelOf, lost, party, pierced, retreatsIn, wall, withAndWithout } from './party.js';

const WALK = { t: 0, move: [0, 0.3] };
const RUN = { t: 0, move: [0, 1] };
const SPRINT = { ...RUN, sprint: true };
const GAITS = [
  ['walk', WALK, 1.5],
  ['run', RUN, 5],
  ['sprint', SPRINT, 8],
];
const standing = (x, z, more) => ({ position: [x, 0, z], stay: true, ...more });

describe.each(GAITS)('at a %s', (gait, input, speed) => {
  const ahead = 1.5 + speed;
  const duration = 3;

  test.each([true, false])('a head-on player loses no ground (stay: %s)', (stay) => {
    for (const x of [0, stay ? -0.3 : 0.55]) {
      const [frames, free] = withAndWithout({
        duration,
        input: [input],
        companion: standing(x, ahead, { stay }),
      });
      expect(figure(`head-on ${gait} lost`, lost(frames, free))).toBeLessThanOrEqual(0.1);
      expect(retreatsIn(frames)).toEqual({ retreats: 1, redirects: 0 });
    }
  });

  test('a pass that clears it by 0.15 m leaves it standing', () => {
    for (const x of [-0.75, 0.75]) {
      const frames = play({ duration, input: [input], companion: standing(x, ahead) });
      expect(changes(frames, ({ companion }) => companion.position.join())).toHaveLength(1);
    }
  });

  test('it waits outside a corridor that is too narrow to pass in', () => {
    for (const z of [5, 8]) {
      const [frames, free] = withAndWithout({
        duration: 12 / speed + 1,
        level: pierced(0.9, 4, 10),
        input: [input],
        companion: standing(0, z),
      });
      expect(lost(frames, free)).toBeLessThanOrEqual(0.1);
      const [, , waitsAt] = frames.find(({ companion }) => companion.retreatPoint).companion.retreatPoint;
      expect(waitsAt < 4 || waitsAt > 10).toBe(true);
      expect(retreatsIn(frames)).toEqual({ retreats: 1, redirects: 0 });
    }
  });

  test('beside a wall it steps to the open side, and its whole body stays clear', () => {
    const [frames, free] = withAndWithout({
      duration,
      level: levelOf(wall([0.6, 2], [-5, 40])),
      input: [input],
      companion: standing(0.2, ahead),
    });
    expect(lost(frames, free)).toBeLessThanOrEqual(0.1);
    expect(Math.max(...frames.map(({ companion }) => companion.position[0]))).toBeLessThan(0.28);
  });
});

test('on a ledge it never steps over the edge', () => {
  const [frames, free] = withAndWithout({
    duration: 4,
    level: { boxes: [box([-5, 0.7], [-1, 0], [-5, 40])] },
    input: [RUN],
    companion: standing(0.25, 8),
  });
  expect(lost(frames, free)).toBe(0);
  expect(Math.max(...frames.map(({ companion }) => companion.position[0]))).toBeLessThan(0.4);
});

test('it gets out of a dead end before the player comes in', () => {
  const [frames, free] = withAndWithout({
    duration: 6,
    level: levelOf(...pierced(0.9, 4, 10).boxes.slice(1), wall([-1, 1], [10, 11])),
    input: [WALK],
    companion: standing(0, 7),
  });
  expect(lost(frames, free)).toBeLessThanOrEqual(0.1);
  expect(frames.at(-1).companion.position[2]).toBeLessThan(4);
});

test('a slow companion sets off sooner than the horizon', () => {
  const [frames, free] = withAndWithout({
    duration: 5,
    preset: { movement: { acceleration: 4 } },
    input: [SPRINT],
    companion: standing(0, 20),
  });
  expect(lost(frames, free)).toBeLessThanOrEqual(0.1);
});

test('it goes back to its spot once that no longer hides the player', () => {
  const frames = play({ duration: 5, input: [RUN], companion: standing(0, 5) });
  expect(apart(frames.at(-1).companion.position, [0, 0, 5])).toBeLessThan(0.15);
  expect(frames.at(-1).companion.retreatPoint).toBeNull();
  const justPast = frames.filter(({ position }) => position[2] > 5 && position[2] < 9);
  expect(Math.min(...justPast.map(({ companion }) => Math.abs(companion.position[0])))).toBeGreaterThan(0.65);
});

test('one that never yields is solid: the player stops against it, or slides round', () => {
  const at = (x) => play({ duration: 3, input: [RUN], companion: standing(x, 4, { policy: 'none' }) });
  expect(at(0).at(-1).position[2]).toBeCloseTo(3.4, 6);
  const glancing = at(0.3);
  expect(glancing.at(-1).position[2]).toBeGreaterThan(10);
  expect(Math.min(...glancing.map((frame) => apart(frame.position, frame.companion.position)))).toBeCloseTo(
    0.6,
    3,
  );
});

test('two that start in one place, or land in one, slip apart', () => {
  for (const height of [0, 3]) {
    const { position, companion } = play({
      duration: 2,
      start: { position: [0, height, 0] },
      companion: standing(0, 0, { policy: 'none' }),
    }).at(-1);
    expect(apart(position, companion.position)).toBeGreaterThan(0.599);
    expect(position[1]).toBeCloseTo(0, 6);
  }
});

test('proximity retreats at its radius, even from a pass that would have cleared it', () => {
  const frames = play({ duration: 4, input: [WALK], companion: standing(1, 4, { policy: 'proximity' }) });
  const first = frames.find(({ companion }) => companion.retreatPoint);
  expect(apart(first.position, first.companion.position)).toBeCloseTo(1.5, 1);
  expect(first.companion.retreatPoint[0]).toBeGreaterThan(1.5);
});

test('a late dodge holds its ground longer, cues a line, and still clears', () => {
  const run = (lateDodge) =>
    withAndWithout({
      duration: 4,
      preset: { companion: { yield: { lateDodge } } },
      input: [WALK],
      companion: standing(0, 4),
    });
  const setsOff = ([frames]) => frames.find(({ companion }) => companion.retreatPoint);
  const late = run(true);
  expect(setsOff(late).t).toBeGreaterThan(setsOff(run(false)).t + 0.1);
  expect(setsOff(late).companion.event).toMatchObject({ type: 'dodge', detail: 'in the way' });
  expect(lost(...late)).toBeLessThanOrEqual(0.1);
});

test('in mid-fight it clears its spot for a fleeing sprint, and then fights on', () => {
  for (const t of [2, 2.5]) {
    const [frames, free] = withAndWithout({
      duration: 6.5,
      input: [{ ...SPRINT, t }],
      companion: { position: [0, 0, 5] },
      events: [{ t: 0, enemy: [1, 0, 5] }],
    });
    expect(lost(frames, free)).toBeLessThanOrEqual(0.1);
    expect(retreatsIn(frames).retreats).toBe(1);
    expect(frames.at(-1).companion).toMatchObject({ goal: 'help', event: { type: 'strike' } });
  }
});

test.each([
  ['toward and away, gently', 1.3, (t) => [0, Math.floor(t / 0.3) % 2 ? -0.25 : 0.25]],
  ['toward and away, at full stick', 1.5, (t) => [0, Math.floor((t + 0.06) / 0.12) % 2 ? -1 : 1]],
  ['from side to side', 1, (t) => [Math.floor((t + 0.1) / 0.2) % 2 ? -0.5 : 0.5, 0]],
  ['in small circles', 1.2, (t) => toward(t * 360 + 90, 0.25)],
])('it stays put while the player shuffles %s', (_, z, moveAt) => {
  const { hold, position } = party({ position: [0, 0, z] });
  hold((t) => ({ move: moveAt(t) }), 6);
  expect(position.toArray()).toEqual([0, 0, z]);
});

test('a wobbling stick seldom redirects it', () => {
  const wobbles = [
    (random) => () => random(-15, 15),
    (random) =>
      (
        (phase) => (t) =>
          8.6 * Math.sin(9 * t + phase)
      )(random(0, 6)),
  ];
  const total = { retreats: 0, redirects: 0 };
  for (let seed = 0; seed < 16; seed++) {
    const random = seeded(seed);
    const push = random(0.25, 1);
    const frames = play({
      duration: 3,
      input: steer(3, wobbles[seed % 2](random), push),
      companion: standing(random(-0.4, 0.4), 1 + 6 * push),
    });
    for (const [key, count] of Object.entries(retreatsIn(frames))) total[key] += count;
  }
  expect(total.retreats).toBeGreaterThan(12);
  expect(figure('redirects under wobble', total.redirects / total.retreats)).toBeLessThanOrEqual(0.1);
});

test('it leaves a zone that the player is heading for, though they would not have touched', () => {
  const zones = [{ name: 'bench', center: [0, 0, 5], radius: 1.2 }];
  const reasons = (x) => {
    const frames = play({
      duration: 3.5,
      start: { position: [x, 0, 0] },
      input: [WALK],
      companion: standing(1, 5, { zones }),
    });
    return changes(frames, ({ companion }) => companion.reason).map(([reason]) => reason);
  };
  expect(reasons(0)).toContain('bench');
  expect(reasons(-1.1)).toEqual([null]);
});
