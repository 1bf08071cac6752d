import { Group, Mesh, PlaneGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { MeshWorld, raycastParabola } from '../../src/index.ts';
import { assertCameTrue, Rehearsal } from '../../src/testing/index.ts';
import { figure } from '../support/figure.js';
import { seeded } from '../support/random.js';
import { rubble, wander } from '../support/rubble.js';
import {
  between,
  box,
  distance,
  FLOOR,
  G,
  largest,
  play,
  radians,
  slope,
  TICK,
  worldOf,
} from '../support/scenes.js';

/** For each frame that foresees ground with no change of input to come, how far off it turned out to be. */
function misses(frames, input) {
  return frames.flatMap((frame, i) => {
    if (frame.landing?.surface !== 'ground') return [];
    const landed = frames.find((later, j) => j > i && later.mode === 'ground');
    if (!landed || input.some(({ t }) => t > frame.t + 1e-9 && t < landed.t)) return [];
    return {
      time: frame.t + frame.landing.time - landed.t,
      point: distance(frame.landing.point, landed.position),
    };
  });
}

test('on rubble, a landing comes true from every moment after the input last changed', () => {
  const all = Array.from({ length: 10 }, (_, seed) => {
    const random = seeded(50 + seed);
    const input = wander(random, 20);
    const movement = { gravity: random(6, 30), jumpSpeed: random(3, 8), airControl: random(), jumpBuffer: 0 };
    return misses(
      play({
        duration: 20,
        level: { boxes: rubble(random) },
        start: { position: [0, 6, 0] },
        preset: { movement },
        input,
      }),
      input,
    );
  }).flat();
  expect(figure('landing predictions checked', all.length)).toBeGreaterThan(3000);
  expect(figure('landing time, ticks', largest(all.map(({ time }) => time)) / TICK)).toBeLessThanOrEqual(
    1 + 1e-6,
  );
  expect(figure('landing point, m', largest(all.map(({ point }) => point)))).toBeLessThan(0.01);
});

test.each([120, 144])('at %d Hz a drop is foreseen at the time of the closed form, with its height', (hz) => {
  for (const { t, landing } of between(
    play({ duration: 2, start: { position: [0, 7, 0] } }, { hz }),
    0,
    1.19,
  )) {
    expect(t + landing.time).toBeCloseTo(Math.sqrt(14 / G), 4);
    expect(landing.fallen).toBeCloseTo(7, 6);
    expect(landing.normal[1]).toBeCloseTo(1, 9);
  }
});

test('it follows air control in the very frame that the stick moves', () => {
  const frames = play({ duration: 2, start: { position: [0, 10, 0] }, input: [{ t: 0.5, move: [1, 0] }] });
  expect(frames[59].landing.point[0]).toBe(0);
  expect(frames[60].landing.point[0]).toBeGreaterThan(2);
  expect(
    distance(frames[60].landing.point, frames.find(({ mode }) => mode === 'ground').position),
  ).toBeLessThan(0.01);
});

test('a ceiling brings the landing forward', () => {
  const run = new Rehearsal({ level: { boxes: [FLOOR, box([-9, 9], [2.1, 3], [-9, 9])] } });
  const outcome = run
    .hold({ move: [0, 1] }, 0.5)
    .jump()
    .land();
  assertCameTrue(outcome);
  expect(outcome.actual.time).toBeLessThan(0.4);
});

test('a ledge that only the rim meets is foreseen, where a ray would miss it', () => {
  const level = { boxes: [FLOOR, box([0.2, 5], [0, 3], [-5, 5])] };
  const run = new Rehearsal({ level, position: [0, 6, 0] });
  const outcome = run.land();
  assertCameTrue(outcome);
  expect(outcome.actual.point.y).toBeCloseTo(2.7 + Math.sqrt(0.05), 5);
  expect(run.hold({}, 1).signals.mode).toBe('ground');
  expect(raycastParabola(worldOf(level), new Vector3(0, 6, 0), new Vector3()).point.y).toBeCloseTo(0);
});

test('with no ground there is no landing, and distant ground appears 5 s ahead', () => {
  expect(
    play({ duration: 2, level: { boxes: [] } }).every(
      ({ mode, landing }) => mode === 'air' && landing === null,
    ),
  ).toBe(true);
  const frames = play({ duration: 2, start: { position: [0, 18 * G, 0] } });
  expect(frames.find(({ landing }) => landing).t).toBeCloseTo(1, 1);
});

test('a slope of 70° is reported as steep, with its normal', () => {
  const [{ landing }] = play({ duration: 0, level: { boxes: [slope(70)] }, start: { position: [0, 6, 0] } });
  expect(landing.surface).toBe('steep');
  expect(landing.normal[1]).toBeCloseTo(Math.cos(radians(70)), 6);
});

describe.each([
  ['rotated', (parent) => parent.rotation.set(0, 1, Math.PI)],
  ['scaled', (parent) => parent.scale.set(5, 0.01, 0.3)],
  ['mirrored', (parent) => parent.scale.set(-1, 1, 1)],
])('a plane that its parent has %s', (_, transform) => {
  const parent = new Group().add(new Mesh(new PlaneGeometry(10, 10)).rotateX(-Math.PI / 2));
  transform(parent);
  parent.position.y = 1;

  test('gives an upward normal and a landing', () => {
    const run = new Rehearsal({ world: new MeshWorld(parent.children[0]), position: [0.1, 4, 0.1] });
    expect(run.signals.landing.normal.y).toBeCloseTo(1, 6);
    expect(run.land().actual.point.y).toBeCloseTo(1, 6);
  });

  test('gives the parabolic raycast an upward normal too', () => {
    expect(raycastParabola(new MeshWorld(parent), new Vector3(0, 4, 0), new Vector3()).normal.y).toBeCloseTo(
      1,
      6,
    );
  });
});

describe('the parabolic raycast', () => {
  const world = worldOf({ boxes: [FLOOR, box([20, 21], [0, 50], [-9, 9])] });

  test('matches the range of a throw', () => {
    const { time, point, fallen } = raycastParabola(world, new Vector3(), new Vector3(0, 6, 4), {
      gravity: 12,
    });
    expect([time, point.z, point.y, fallen]).toEqual([1, 4, 0, 1.5].map((value) => expect.closeTo(value, 9)));
  });

  test('meets a wall, and gives up at its horizon', () => {
    expect(raycastParabola(world, new Vector3(0, 30, 0), new Vector3(10, 0, 0))).toMatchObject({
      surface: 'steep',
      time: expect.closeTo(2, 9),
    });
    expect(raycastParabola(world, new Vector3(0, 30, 0), new Vector3(), { horizon: 1 })).toBeNull();
  });
});

test('rebuilding the world ends a prediction', () => {
  const plane = new Mesh(new PlaneGeometry(10, 10)).rotateX(-Math.PI / 2);
  const world = new MeshWorld(plane);
  const run = new Rehearsal({ world, position: [0, 9, 0] });
  expect(run.signals.landing.point.y).toBeCloseTo(0);
  plane.position.y = 3;
  world.rebuild();
  expect(run.signals.landing.point.y).toBeCloseTo(3);
  assertCameTrue(run.land());
});
