import { expect, test } from 'vitest';
import { Rehearsal } from '../../src/testing/index.ts';
import { figure } from '../support/figure.js';
import { seeded } from '../support/random.js';
import { rubble } from '../support/rubble.js';
import {
  between,
  box,
  distance,
  FLOOR,
  FORWARD,
  largest,
  play,
  slope,
  TICK,
  toward,
} from '../support/scenes.js';

function randomMovement(random) {
  return {
    runSpeed: random(0.5, 20),
    acceleration: random(5, 100),
    braking: 0.5 * 400 ** random(),
    brakingFriction: random() < 0.3 ? 0 : random(0, 7) ** 2,
  };
}

test('the stop comes where and when it was predicted, over random settings and slopes', () => {
  const outcomes = Array.from({ length: 200 }, (_, seed) => {
    const random = seeded(seed);
    const level = { boxes: [slope(seed % 4 ? random(-45, 45) : 0)] };
    const run = new Rehearsal({ level, preset: { movement: randomMovement(random) } });
    return run.hold({ move: toward(random(0, 360), random(0.2, 1)) }, random(0.1, 2)).stop();
  });
  expect(outcomes.every(({ actual }) => actual)).toBe(true);
  expect(
    figure('stop against actual, m', largest(outcomes.map((outcome) => outcome.distanceError))),
  ).toBeLessThan(0.001);
  expect(largest(outcomes.map((outcome) => outcome.timeError))).toBeLessThanOrEqual(TICK);
});

test('on the flat it matches the closed form', () => {
  const errors = Array.from({ length: 200 }, (_, seed) => {
    const movement = randomMovement(seeded(1000 + seed));
    const { runSpeed: v, braking: b, brakingFriction: f } = movement;
    const { signals } = new Rehearsal({ preset: { movement } }).hold(FORWARD, 4.1);
    const time = f > 0 ? Math.log(1 + (f * v) / b) / f : v / b;
    const length = f > 0 ? (v - b * time) / f : (v * v) / (2 * b);
    expect(signals.stop.time).toBeCloseTo(time, 6);
    return signals.stop.point.z - signals.position.z - length;
  });
  expect(figure('stop against closed form, m', largest(errors))).toBeLessThan(0.002);
});

test('it comes true among steps, walls and ledges', () => {
  let stops = 0;
  for (let seed = 0; seed < 10; seed++) {
    const random = seeded(seed);
    const run = new Rehearsal({
      level: { boxes: rubble(random) },
      position: [0, 6, 0],
      preset: { movement: { braking: 4 } },
    });
    for (let leg = 0; leg < 30; leg++) {
      if (run.hold({ move: toward(random(0, 360)) }, random(0.3, 1.5)).signals.mode !== 'ground') continue;
      const { actual, predicted, distanceError } = run.stop();
      if (actual || predicted) expect(distanceError).toBeLessThan(0.001);
      if (actual) stops++;
    }
  }
  expect(stops).toBeGreaterThan(150);
});

test('a stop that slides along a wall is exact', () => {
  const run = new Rehearsal({
    level: { boxes: [FLOOR, box([-50, 50], [0, 3], [3, 4])] },
    preset: { movement: { braking: 2 } },
  });
  const { actual, distanceError } = run.hold({ move: toward(50) }, 0.8).stop();
  expect(actual.point.z).toBeCloseTo(2.7, 6);
  expect(figure('stop along a wall, m', distanceError)).toBeLessThan(0.001);
});

test('one that would go over a ledge is no stop, and nor is there one in the air', () => {
  const frames = play({
    duration: 2,
    level: { boxes: [box([-2, 2], [-1, 0], [-2, 5])] },
    input: [{ t: 0, ...FORWARD }],
  });
  for (const { position, stop } of between(frames, 0.3)) {
    if (position[2] < 4.3) expect(stop).not.toBeNull();
    if (position[2] > 4.4) expect(stop).toBeNull();
  }
});

test.each([50, 144])('at %d Hz the marker keeps its distance in a run, and its place once released', (hz) => {
  const frames = play(
    {
      duration: 3,
      input: [
        { t: 0, ...FORWARD },
        { t: 2.003, move: [0, 0] },
      ],
    },
    { hz },
  );
  for (const { position, stop } of between(frames, 1, 2))
    expect(stop.point[2] - position[2]).toBeCloseTo(5 - 10 * Math.log(1.5), 6);
  for (const { stop } of between(frames, 2.003))
    expect(distance(stop.point, frames.at(-1).position)).toBeLessThan(1e-9);
});

test('a change of setting moves the marker at once', () => {
  const run = new Rehearsal().hold(FORWARD, 1);
  const before = run.signals.stop.point.z;
  run.character.configure({ movement: { braking: 5, brakingFriction: 0 } });
  expect(run.signals.stop.point.z).toBeGreaterThan(before);
  expect(run.signals.stop.point.z - run.signals.position.z).toBeCloseTo(2.5, 6);
});
