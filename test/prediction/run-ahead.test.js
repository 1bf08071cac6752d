import { describe, expect, test } from 'vitest';
import { assertCameTrue, Rehearsal } from '../../src/testing/index.ts';
import { figure } from '../support/figure.js';
import { aroundBody } from '../support/posture.js';
import { seeded } from '../support/random.js';
import { rubble, wander } from '../support/rubble.js';
import {
  between,
  box,
  degrees,
  distance,
  dressed,
  FLOOR,
  FORWARD,
  largest,
  play,
  slope,
  TICK,
  toward,
  turnBetween,
} from '../support/scenes.js';

const WALLED = { boxes: [FLOOR, box([-99, 99], [0, 3], [10, 11])] };
const speedOf = ({ velocity }) => Math.hypot(velocity[0], velocity[2]);

describe('walls', () => {
  test.each([0, 35, 70])(
    'met at %d° from head-on, one is foreseen a second ahead and within a tick',
    (yaw) => {
      const frames = play({ duration: 7, level: WALLED, input: [{ t: 0, move: toward(yaw) }] });
      const contact = frames.find(({ position }) => position[2] > 9.7 - 1e-9);
      const warned = frames.filter(({ t, wall }) => wall && t < contact.t);
      expect(figure('wall foreseen, s', contact.t - warned[0].t)).toBeGreaterThanOrEqual(0.99);
      expect(
        figure('wall time, ticks', largest(warned.map(({ t, wall }) => t + wall.time - contact.t)) / TICK),
      ).toBeLessThanOrEqual(1);
      expect(warned[0].wall.normal).toEqual([0, 0, -1].map((value) => expect.closeTo(value, 9)));
      expect(distance(warned[0].wall.point, [9.7 * Math.tan((yaw * Math.PI) / 180), 0, 9.7])).toBeLessThan(
        1e-6,
      );
      expect(frames.at(-1).wall.time).toBe(0);
    },
  );

  test('sliding along one, it foresees the next', () => {
    const level = { boxes: [...WALLED.boxes, box([20, 21], [0, 3], [-99, 99])] };
    const frames = play({ duration: 7, level, input: [{ t: 0, move: toward(50) }] });
    const corner = frames.find(({ position }) => position[0] > 19.7 - 1e-9);
    const { t, wall } = between(frames, corner.t - 0.8)[0];
    expect(wall.normal[0]).toBeCloseTo(-1);
    expect(Math.abs(t + wall.time - corner.t)).toBeLessThanOrEqual(TICK);
  });

  test('stairs and slopes are no walls', () => {
    const boxes = [FLOOR, box([-9, 9], [0, 0.3], [2, 6]), { ...slope(30), center: [0, -6, 0] }];
    expect(
      play({ duration: 4, level: { boxes }, input: [{ t: 0, ...FORWARD }] }).some(({ wall }) => wall),
    ).toBe(false);
  });

  test('one is foreseen in mid-air too', () => {
    assertCameTrue(new Rehearsal({ level: WALLED }).hold(FORWARD, 1.5).jump().hitWall());
  });

  test('at a glancing angle, facing and lean turn before the contact', () => {
    const [early, late] = [0.45, 0].map((wallLead) =>
      play({
        duration: 6,
        level: WALLED,
        preset: { history: { wallLead } },
        input: [{ t: 0, move: toward(60) }],
      }),
    );
    const contact = early.findIndex(({ position }) => position[2] > 9.7 - 1e-9) - 1;
    expect([late[contact].facing, late[contact].lean]).toEqual([expect.closeTo(60, 3), expect.closeTo(0, 3)]);
    expect(figure('of a 30° glance, turned before contact, °', early[contact].facing - 60)).toBeGreaterThan(
      15,
    );
    expect(early[contact].lean).toBeGreaterThan(5);
    const after = early.slice(contact - 60);
    expect(after.every(({ facing }, i) => i === 0 || facing > after[i - 1].facing - 0.02)).toBe(true);
    expect(early.at(-1).facing).toBeCloseTo(90, 1);
  });

  test('head-on it braces before the contact, keeps its facing, and then idles', async () => {
    const frames = play({ duration: 4.5, level: WALLED, input: [{ t: 0, ...FORWARD }] }, await dressed());
    const contact = frames.findIndex(({ position }) => position[2] > 9.7 - 1e-9);
    for (const hand of ['leftHand', 'rightHand']) {
      expect(aroundBody(frames[contact - 6], hand)[1]).toBeGreaterThan(1.1);
      expect(aroundBody(frames.at(-1), hand)[1]).toBeLessThan(1);
      expect(largest(frames.map(({ joints }) => joints[hand][2]))).toBeLessThan(10.01);
    }
    expect(largest(frames.flatMap(({ joints }) => [joints.leftToes[2], joints.rightToes[2]]))).toBeLessThan(
      9.95,
    );
    expect(largest(frames.map(({ facing }) => facing))).toBeLessThan(1e-6);
  });
});

describe('starts and pivots, over random settings', () => {
  const runs = Array.from({ length: 40 }, (_, seed) => {
    const random = seeded(seed);
    const movement = { runSpeed: random(1, 9), acceleration: random(4, 60) };
    const input = [
      { t: 0.5, move: [0, 1] },
      { t: 3, move: [0, -1] },
    ];
    return {
      movement,
      frames: play({
        duration: 5.5,
        level: { boxes: [slope(random(-30, 30))] },
        preset: { movement },
        input,
      }),
    };
  });

  test('a start comes within a tick, after the distance foreseen', () => {
    const misses = runs.flatMap(({ movement, frames }) => {
      const fast = frames.find((frame) => speedOf(frame) > movement.runSpeed - 1e-9);
      expect([frames[59].start, fast.start]).toEqual([null, null]);
      return between(frames, 0.5, fast.t - 2 * TICK).map(({ t, position, start }) => {
        expect(Math.abs(position[2] + start.distance - fast.position[2])).toBeLessThan(
          movement.runSpeed * TICK * 1.01,
        );
        return t + start.time - fast.t;
      });
    });
    expect(figure('start time, ticks', largest(misses) / TICK)).toBeLessThanOrEqual(1 + 1e-6);
  });

  test('a pivot comes within a tick, at the furthest point', () => {
    const misses = runs.flatMap(({ frames }) => {
      const turned = between(frames, 3).find(({ velocity }) => velocity[2] <= 0);
      expect([frames[359].pivot, turned.pivot]).toEqual([null, null]);
      return between(frames, 3, turned.t - 1e-6).map(({ t, pivot }) => {
        expect(
          Math.abs(pivot.point[2] - largest(frames.map(({ position }) => position[2] * (position[2] > 0)))),
        ).toBeLessThan(0.001);
        return t + pivot.time - turned.t;
      });
    });
    expect(figure('pivot time, ticks', largest(misses) / TICK)).toBeLessThanOrEqual(1);
  });

  test('their poses come in before the speed has changed much', async () => {
    const frames = play(
      {
        duration: 3,
        input: [
          { t: 0.5, ...FORWARD },
          { t: 2, move: [0, -1] },
        ],
      },
      await dressed(),
    );
    expect(speedOf(frames.find(({ blend }) => blend.start))).toBeLessThan(0.5);
    expect(frames.find(({ blend }) => blend.pivot?.[0] > 0.2).velocity[2]).toBeGreaterThan(3);
  });
});

test('what is foreseen does not depend on how often it was asked for', () => {
  const random = seeded(8);
  const take = {
    duration: 20,
    level: { boxes: rubble(random) },
    start: { position: [0, 6, 0] },
    input: wander(random, 20),
  };
  const rounded = (frames) =>
    JSON.stringify(frames, (_, value) => (typeof value === 'number' ? Math.round(value * 1e6) + 0 : value));
  expect(rounded(play(take, { hz: 5 }))).toBe(rounded(play(take).filter((_, i) => i % 24 === 0)));
});

describe('the trajectory', () => {
  test('held, it gives the positions and facings that then come, past a wall and at any times', () => {
    const run = new Rehearsal({ level: WALLED, preset: { history: { wallLead: 0 } } })
      .hold(FORWARD, 1.5)
      .hold({ move: toward(50) }, TICK);
    const points = run.character.trajectory([2.5, 0.104, 0.77]);
    let elapsed = 0;
    for (const { time, position, facing } of points.toSorted((a, b) => a.time - b.time)) {
      for (; elapsed < time - 1e-9; elapsed += Math.min(0.02, time - elapsed))
        run.character.update(Math.min(0.02, time - elapsed), { move: toward(50) });
      expect(position.distanceTo(run.signals.position)).toBeLessThan(1e-6);
      expect(facing).toBeCloseTo(run.signals.facing, 6);
    }
    expect(points[0].position.z).toBeCloseTo(9.7, 6);
  });

  test('it gives back the past', () => {
    const run = new Rehearsal().hold((t) => ({ move: toward(60 * t) }), 2);
    const then = { position: run.signals.position.clone(), facing: run.signals.facing };
    const [point] = run.hold({}, 0.75).character.trajectory([-0.75]);
    expect(point.position.distanceTo(then.position)).toBeLessThan(1e-9);
    expect(point.facing).toBeCloseTo(then.facing, 9);
  });

  test('extrapolated, it carries on round a turn that the held one leaves', () => {
    const circle = (from) => (t) => ({ move: toward(degrees(from + t)) });
    const run = new Rehearsal().hold(circle(0), 3);
    const [[held], [extrapolated]] = ['held', 'extrapolated'].map((future) =>
      run.character.trajectory([1], future),
    );
    const { position, facing } = run.hold(circle(3), 1).signals;
    expect(extrapolated.position.distanceTo(position)).toBeLessThan(0.05);
    expect(Math.abs(turnBetween(degrees(facing), degrees(extrapolated.facing)))).toBeLessThan(1);
    expect(held.position.distanceTo(position)).toBeGreaterThan(2);
  });

  test('extrapolated, it still meets walls', () => {
    const run = new Rehearsal({ level: WALLED }).hold((t) => ({ move: toward(10 * t) }), 1.5);
    expect(run.character.trajectory([2], 'extrapolated')[0].position.z).toBeCloseTo(9.7, 6);
  });
});
