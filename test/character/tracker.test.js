import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Figure, Tracker } from '../../src/index.ts';
import { figure } from '../support/figure.js';
import { seeded } from '../support/random.js';
import { box, degrees, dressed, FLOOR, G, largest, worldOf } from '../support/scenes.js';

const onCircle = (t) => [5 - 5 * Math.cos(t), 0, 5 * Math.sin(t)];

/** Shows a tracker a path at frame times jittered ±30%. */
function watch(tracker, positionAt, { from = 0, to, hz = 60, each } = {}) {
  const random = seeded(hz);
  for (let t = from; t < to; ) {
    const dt = random(0.7, 1.3) / hz;
    t += dt;
    tracker.update(dt, { position: positionAt(t) });
    each?.(t, dt);
  }
  return tracker;
}

describe('from positions alone', () => {
  test.each([15, 60, 144, 1000])('a circle at about %d Hz gives its balance angle and yaw rate', (hz) => {
    const { signals } = watch(new Tracker(), onCircle, { to: 3, hz });
    expect(degrees(signals.lean)).toBeCloseTo(degrees(Math.atan(5 / G)), 0);
    expect(signals.yawRate).toBeCloseTo(1, 1);
  });

  test('a climb gives its pitch', () => {
    expect(degrees(watch(new Tracker(), (t) => [0, t, 3 * t], { to: 1 }).signals.pitch)).toBeCloseTo(
      18.43,
      1,
    );
  });

  test('a time step of 0 changes nothing, and one of 5 s stays finite', () => {
    const tracker = watch(new Tracker(), onCircle, { to: 2 });
    const before = JSON.stringify(tracker.signals);
    tracker.update(0, { position: tracker.signals.position.clone() });
    expect(JSON.stringify(tracker.signals)).toBe(before);
    tracker.update(5, { position: onCircle(7) });
    expect(Math.abs(tracker.signals.lean)).toBeLessThan(0.5);
  });

  test('a teleport of 50 m in a run gives no lean or spin', () => {
    const tracker = new Tracker();
    const seen = [];
    watch(tracker, (t) => [t > 1 ? 50 : 0, 0, 5 * t], {
      to: 2,
      each: () => seen.push(tracker.signals.lean, tracker.signals.facing),
    });
    expect(largest(seen)).toBeLessThan(1e-6);
  });

  test('60 m/s seen ten times a second is a speed, and one stray position is not', () => {
    expect(watch(new Tracker(), (t) => [0, 0, 60 * t], { to: 1, hz: 10 }).signals.velocity.z).toBeCloseTo(
      60,
      6,
    );
    const tracker = new Tracker();
    for (let i = 0; i < 40; i++) {
      tracker.update(1 / 60, { position: [i === 30 ? 9 : 0, 0, i / 12] });
      expect(tracker.signals.lean).toBeCloseTo(0, 6);
    }
  });

  test("a platform's carrying is no part of the path", () => {
    const tracker = new Tracker();
    for (let i = 0; i <= 120; i++) {
      const offset = onCircle(i / 60).map((value, axis) => value - onCircle((i - 1) / 60)[axis]);
      tracker.update(1 / 60, { position: onCircle(i / 60), carried: { offset, turn: 1 / 60 } });
    }
    expect([tracker.signals.lean, tracker.signals.facing]).toEqual([
      expect.closeTo(0, 6),
      expect.closeTo(2, 6),
    ]);
  });

  test('given a world it foresees a landing, by the gravity that it has seen', () => {
    const tracker = new Tracker({ world: worldOf({ boxes: [FLOOR] }) });
    const misses = [];
    const hop = (t) => [0, Math.max(0, 8 * (t - 1) - 10 * (t - 1) ** 2), 4 * t];
    watch(tracker, hop, {
      to: 2.2,
      each(t) {
        const { landing, mode } = tracker.signals;
        if (t < 1 || t > 1.82) expect(mode).toBe('ground');
        if (t < 1.25 || t > 1.75) return;
        expect(landing.confidence).toBeLessThan(1);
        misses.push(t + landing.time - 1.8, (landing.point.z - 7.2) / 4);
      },
    });
    expect(largest(misses)).toBeLessThan(0.002);
    expect(tracker.learned).toMatchObject({
      gravity: expect.closeTo(20, 6),
      jumpSpeed: expect.closeTo(8, 0),
      topSpeed: expect.closeTo(4, 6),
    });
  });

  test('with no world it still knows a fall, and has no landing', () => {
    const tracker = watch(new Tracker(), (t) => [0, -5 * Math.max(0, t - 1) ** 2, 0], { to: 1.5 });
    expect(tracker.signals).toMatchObject({ mode: 'air', landing: null });
  });

  test('a figure acts it out', async () => {
    const { avatar, clips } = await dressed();
    const tracker = new Tracker();
    const actor = new Figure(tracker, avatar, clips);
    const heights = [];
    watch(tracker, onCircle, {
      to: 3,
      each: (_, dt) =>
        heights.push(actor.update(dt) ?? avatar.bone('leftFoot').getWorldPosition(new Vector3()).y),
    });
    const head = avatar.bone('head').getWorldPosition(new Vector3());
    expect(Math.hypot(head.x - 5, head.z)).toBeLessThan(4.6);
    expect(Math.max(...heights)).toBeGreaterThan(0.3);
    expect(Math.min(...heights)).toBeGreaterThan(0.04);
  });
});

/** The speed a time after release from a speed, for controllers that brake in different ways. */
const LAWS = {
  'a steady rate': (v, t) => Math.max(0, v - 12 * t),
  'a share of the speed': (v, t) => v * Math.exp(-7 * t),
  'drag and friction': (v, t) => Math.max(0, 2 * Math.tan(Math.max(0, Math.atan(v / 2) - 2 * t))),
  'a fixed time': (v, t) => v * Math.max(0, 1 - t / 0.35),
  'a smooth damp': (v, t) => v * (1 + 12 * t) * Math.exp(-12 * t),
};

/** A track of runs at these speeds, each 1.5 s long and followed by 2.5 s of stopping. */
function stopsAt(speeds, law) {
  const path = [0];
  for (let i = 0; i < speeds.length * 4000; i++) {
    const [speed, t] = [speeds[Math.floor(i / 4000)], ((i % 4000) + 0.5) / 1000];
    path.push(path[i] + (t < 1.5 ? speed * Math.min(1, t / 0.3) : law(speed, t - 1.5)) / 1000);
  }
  return (t) => {
    const at = Math.min(path.length - 2, t * 1000);
    return [0, 0, path[Math.floor(at)] + (at % 1) * (path[Math.floor(at) + 1] - path[Math.floor(at)])];
  };
}

describe.each(Object.entries(LAWS))('a controller that brakes by %s', (name, law) => {
  test('has its fourth stop predicted at the release, within 10% or 5 cm, at frame times jittered ±30%', () => {
    const shares = [
      [5, 5, 5, 5],
      [3, 6, 4, 5],
      [2, 3, 4, 6],
      [6, 5, 7, 2.5],
    ].flatMap((speeds) =>
      [30, 60, 144].map((hz) => {
        const positionAt = stopsAt(speeds, law);
        const tracker = new Tracker();
        let stop;
        watch(tracker, positionAt, {
          to: 13.6,
          hz,
          each(t) {
            if (t <= 13.5) stop = tracker.signals.stop.point.z - tracker.signals.position.z;
          },
        });
        const length = positionAt(15.9)[2] - positionAt(13.5)[2];
        return Math.abs(stop - length) / Math.max(length, 0.5);
      }),
    );
    expect(figure(`learned stop, ${name}, share of its length`, largest(shares))).toBeLessThan(0.1);
  });

  test.each([
    [0.001, 0.15],
    [0.01, 0.35],
  ])('with its positions rounded to %d m, is still predicted within %d of the length', (grain, tolerance) => {
    const shares = [
      [5, 5, 5, 5],
      [3, 6, 4, 5],
    ].flatMap((speeds) =>
      [30, 60, 120].map((hz) => {
        const positionAt = stopsAt(speeds, law);
        const { signals } = watch(
          new Tracker(),
          (t) => positionAt(t).map((value) => Math.round(value / grain) * grain),
          { to: 13.45, hz },
        );
        return (signals.stop.point.z - signals.position.z) / (positionAt(15.9)[2] - positionAt(13.5)[2]) - 1;
      }),
    );
    expect(figure(`learned stop, ${name}, rounded to ${grain} m`, largest(shares))).toBeLessThan(tolerance);
  });

  test('keeps the marker near its place while braking, and trusts it more as stops come true', () => {
    const positionAt = stopsAt([5, 5, 5, 5], law);
    const tracker = new Tracker();
    const trust = [];
    watch(tracker, positionAt, {
      to: 14.2,
      each(t) {
        const { point, confidence } = tracker.signals.stop;
        if (t % 4 < 1.4) trust[Math.floor(t / 4)] = confidence;
        if (t > 13.5) expect(Math.abs(point.z - positionAt(15.9)[2])).toBeLessThan(0.1);
      },
    });
    expect(trust[0]).toBe(0);
    expect(trust[3]).toBeGreaterThan(Math.max(0.8, trust[1]));
  });
});

test('running into a wall does not spoil what it has learned, and a snapshot keeps it', () => {
  const positionAt = stopsAt([5, 5, 5], LAWS['a steady rate']);
  const tracker = watch(new Tracker(), (t) => positionAt(Math.min(t, 9)), { to: 11 });
  const twin = new Tracker();
  twin.restore(structuredClone(tracker.snapshot()));
  const { signals } = watch(twin, (t) => [0, 0, positionAt(9)[2] + 5 * t], { to: 1 });
  expect(twin.learned.stops).toBe(3);
  expect(signals.stop.point.z - signals.position.z).toBeCloseTo(25 / 24, 1);
});

describe('given the velocity function', () => {
  const controller = {
    step: 1 / 50,
    accelerate(velocity, { move, jump }, dt, grounded) {
      const rate = Math.min(1, (move[1] ? 5 : 8) * dt);
      velocity.z += (6 * move[1] - velocity.z) * rate;
      velocity.y = grounded ? (jump ? 6 : 0) : velocity.y - 18 * dt;
    },
  };

  function game(world) {
    const tracker = new Tracker({ controller, world });
    const [position, velocity] = [new Vector3(), new Vector3()];
    const hold = (input, steps) => {
      for (let i = 0; i < steps; i++) {
        controller.accelerate(velocity, input, 1 / 50, position.y <= 0);
        position.addScaledVector(velocity, 1 / 50).y = Math.max(0, position.y);
        tracker.update(1 / 50, { position, velocity, input, mode: position.y > 0 ? 'air' : 'ground' });
      }
    };
    return { hold, position, velocity, signals: tracker.signals };
  }

  test('stops are exact', () => {
    const { hold, position, signals } = game();
    hold({ move: [0, 1] }, 40);
    const { point, confidence } = signals.stop;
    const z = point.z;
    hold({ move: [0, 0] }, 200);
    expect(confidence).toBe(1);
    expect(figure('own velocity function: stop, m', Math.abs(position.z - z))).toBeLessThan(0.001);
  });

  test('starts and pivots come when foreseen', () => {
    const { hold, position, velocity, signals } = game();
    hold({ move: [0, 1] }, 1);
    const [start, from] = [structuredClone(signals.start), position.z];
    hold({ move: [0, 1] }, Math.round(start.time * 50));
    expect([position.z - from, velocity.z]).toEqual([
      expect.closeTo(start.distance, 6),
      expect.closeTo(6, 1),
    ]);
    hold({ move: [0, -1] }, 1);
    hold({ move: [0, -1] }, Math.floor(signals.pivot.time * 50));
    expect(velocity.z).toBeGreaterThan(0);
    hold({ move: [0, -1] }, 1);
    expect(velocity.z).toBeLessThan(0);
  });

  test('with a world, so do landings and walls', () => {
    const { hold, position, signals } = game(worldOf({ boxes: [FLOOR, box([-5, 5], [0, 3], [9, 10])] }));
    hold({ move: [0, 1] }, 50);
    hold({ move: [0, 1], jump: true }, 1);
    expect(signals.wall.point.z).toBeCloseTo(8.7, 6);
    hold({ move: [0, 1] }, Math.ceil(signals.landing.time * 50) - 1);
    expect(position.y).toBeGreaterThan(0);
    hold({ move: [0, 1] }, 1);
    expect(position.y).toBe(0);
  });

  test('it asks for the velocity and the input', () => {
    expect(() => new Tracker({ controller }).update(0.02, { position: [0, 0, 0] })).toThrow(
      'needs its velocity and input',
    );
  });
});
