import { describe, expect, test } from 'vitest';
import { figure } from '../support/figure.js';
import { between, degrees, G, largest, play, steer, swing } from '../support/scenes.js';

/** Runs straight for 2 s, then turns left at `rate` rad/s for `lasting` seconds. */
function turn(rate, { duration = 5, lasting = duration, preset } = {}) {
  return play({
    duration,
    preset,
    input: steer(duration, (t) => degrees(rate * Math.min(lasting, Math.max(0, t - 2)))),
  });
}

function flicks(hz, preset) {
  const side = (t) => (Math.floor((t - 2) * 2 * hz + 0.5) % 2 ? -45 : 45);
  return between(play({ duration: 7, preset, input: steer(7, (t) => (t < 2 ? 0 : side(t))) }), 3);
}

const leans = (frames) => frames.map(({ lean }) => lean);
const balance = (acceleration, gravity = G) => degrees(Math.atan(acceleration / gravity));
const halfTime = (frames) => frames.find(({ lean }) => lean >= balance(5) / 2).t - 2;
/** At 4.8 Hz a side lasts 12½ ticks. Rounded to 13 and 12, the flicks are a real turn, which has its own test. */
const RATES = Array.from({ length: 31 }, (_, i) => (30 + i) / 10).filter((hz) => hz !== 4.8);

describe('in a steady turn', () => {
  test('the lean is the balance angle on every compass heading, and half of it comes within 0.2 s', () => {
    const frames = turn(1, { duration: 10 });
    const error = largest(leans(between(frames, 3, 9.9)).map((lean) => lean - balance(5)));
    expect(figure('steady lean error, °', error)).toBeLessThan(1);
    expect(figure('half the lean after, s', halfTime(frames))).toBeLessThanOrEqual(0.2);
  });

  test.each([0.2, -0.5, 2, -3])('a turn of %d rad/s leans by its own balance angle', (rate) => {
    expect(turn(rate)[480].lean).toBeCloseTo(balance(5 * rate), 0);
  });

  test('it balances against the gravity that is set', () => {
    expect(turn(1, { preset: { movement: { gravity: 20 } } })[480].lean).toBeCloseTo(balance(5, 20), 1);
  });

  test('there is no forward lean, and the yaw rate is the turn', () => {
    const { forwardLean, yawRate } = turn(1)[480];
    expect(Math.abs(forwardLean)).toBeLessThan(0.5);
    expect(yawRate).toBeCloseTo(degrees(1), -0.5);
  });
});

test('it eases out as the path straightens, with no overshoot', () => {
  const after = leans(between(turn(1, { lasting: 1 }), 3.01));
  expect(
    after.every(
      (lean, i) => lean > -1e-6 && (i === 0 || (lean <= after[i - 1] + 1e-6 && lean > after[i - 1] - 1)),
    ),
  ).toBe(true);
  expect(after.at(-1)).toBeCloseTo(0, 6);
});

test('a shorter window and a newer bias each answer sooner', () => {
  const times = (...options) => options.map((lean) => halfTime(turn(1, { preset: { history: { lean } } })));
  const byWindow = times({ window: 0.1 }, { window: 0.4 }, { window: 1 });
  const byBias = times({ bias: 1 }, { bias: 0 }, { bias: -1 });
  for (const [a, b, c] of [byWindow, byBias]) expect(a < b && b < c).toBe(true);
});

test('it leans forward to start and back to stop', () => {
  const frames = play({
    duration: 3,
    preset: { movement: { acceleration: 4, braking: 6, brakingFriction: 0 } },
    input: [
      { t: 0, move: [0, 1] },
      { t: 2, move: [0, 0] },
    ],
  });
  expect(frames[120].forwardLean).toBeCloseTo(balance(4), 1);
  expect(frames[300].forwardLean).toBeCloseTo(balance(-6), 1);
  expect(largest(leans(frames))).toBe(0);
});

describe('with the stick flicked ±45°', () => {
  test('from 3 to 6 Hz the lean and the facing stay calm', () => {
    const runs = RATES.map((hz) => flicks(hz));
    expect(
      figure('flick lean, ±°', largest(runs.map((frames) => largest(leans(frames))))),
    ).toBeLessThanOrEqual(8);
    const facings = runs.map((frames) => swing(frames.map(({ facing }) => facing)));
    expect(figure('flick facing, ±°', largest(facings))).toBeLessThanOrEqual(4);
  });

  test('flicks that favour one side turn the path, and the facing goes with it', () => {
    const frames = flicks(4.8);
    const [from, to] = [frames.at(-101).position, frames.at(-1).position];
    const travel = degrees(Math.atan2(to[0] - from[0], to[2] - from[2]));
    expect(Math.abs(figure('4.8 Hz: the path veers by, °', travel))).toBeGreaterThan(25);
    figure('4.8 Hz: facing, ±°', swing(frames.map(({ facing }) => facing)));
    expect(Math.abs(frames.at(-1).facing - travel)).toBeLessThan(16);
    expect(largest(leans(frames))).toBeLessThanOrEqual(8);
  });

  test.each([
    ['turnRate', 60],
    ['stickAngle', 40],
  ])('the %s baseline swings by more than %d°', (method, least) => {
    const swings = [3, 4.5, 6].map((hz) => swing(leans(flicks(hz, { history: { lean: { method } } }))));
    expect(figure(`flick lean by ${method}, ±°`, largest(swings))).toBeGreaterThan(least);
  });
});

test('in a steady turn the turn-rate baseline agrees, and the stick-angle one sees almost nothing', () => {
  const by = (method) => turn(1, { preset: { history: { lean: { method } } } })[480].lean;
  expect(by('turnRate')).toBeCloseTo(balance(5), 0);
  expect(Math.abs(by('stickAngle'))).toBeLessThan(1);
});

test.each([15, 30, 45])('a 0.5 Hz slalom of ±%d° keeps its lean', (width) => {
  const frames = between(play({ duration: 8, input: steer(8, (t) => width * Math.sin(Math.PI * t)) }), 3);
  const sideways = frames.slice(1).map(({ velocity: [x, , z] }, i) => {
    const [lastX, , lastZ] = frames[i].velocity;
    return (120 * (x * lastZ - z * lastX)) / Math.hypot(x, z);
  });
  expect(
    figure(`slalom ±${width}° keeps`, swing(leans(frames)) / balance(swing(sideways))),
  ).toBeGreaterThanOrEqual(0.85);
});
