import { expect, test } from 'vitest';
import { assertCameTrue, Rehearsal } from '../../src/testing/index.ts';
import { box, FLOOR, FORWARD } from '../support/scenes.js';

/** Runs at 6 m/s at once, and brakes at 4 m/s². */
function controllerOf(step, more = {}) {
  return {
    step,
    accelerate(velocity, { move, jump }, dt, grounded) {
      velocity.z = move[1] === 0 ? Math.max(0, velocity.z - 4 * dt) : 6 * move[1];
      velocity.y = grounded ? (jump ? 6 : 0) : velocity.y - 20 * dt;
    },
    ...more,
  };
}

test.each([1 / 30, 1 / 60, 1 / 500])(
  "at a step of %d s, it is the game's own stop that is rehearsed",
  (step) => {
    const run = new Rehearsal({ controller: controllerOf(step) }).hold(FORWARD, 1);
    const stop = run.stop();
    assertCameTrue(stop);
    // Each step slows and then moves, which falls half a step's travel short of v² / 2a.
    expect(stop.actual.point.z).toBeCloseTo(6 + 36 / 8 - 3 * step, 6);
    expect(stop.actual.time).toBeCloseTo(1.5, 6);
  },
);

test('its jump and its wall are rehearsed in the level', () => {
  const level = { boxes: [FLOOR, box([-3, 3], [0, 3], [14, 15])] };
  const run = new Rehearsal({ controller: controllerOf(1 / 60), level }).hold(FORWARD, 1);
  const landing = run.jump().land();
  assertCameTrue(landing);
  expect(landing.actual.time).toBeCloseTo(0.6, 1);
  const wall = run.hitWall();
  assertCameTrue(wall);
  expect(wall.actual.point.z).toBeCloseTo(13.7, 6);
});

test('its own collision is used in place of the level', () => {
  const collision = {
    move(position, motion, result) {
      position.add(motion).setY(Math.max(-2, position.y));
      result.grounded = position.y === -2;
    },
  };
  const landing = new Rehearsal({ controller: controllerOf(1 / 60, { collision }) }).land();
  assertCameTrue(landing);
  expect(landing.actual.point.y).toBe(-2);
});

test('a function that keeps a secret from the predictor fails its rehearsal', () => {
  let calls = 0;
  const accelerate = (velocity, { move }, dt) =>
    velocity.setZ(move[1] ? 6 : Math.max(0, velocity.z - ++calls * dt));
  const stop = new Rehearsal({ controller: { step: 1 / 60, accelerate } }).hold(FORWARD, 1).stop();
  expect(() => assertCameTrue(stop)).toThrow(/The stop was predicted at .* mm/);
});

test('what it cannot do is refused', () => {
  const controller = controllerOf(1 / 60);
  expect(() => new Rehearsal({ controller }).character).toThrow('has none; use its tracker');
  expect(() => new Rehearsal({ controller, moves: [] })).toThrow("can't have moves or modes");
  const pure = { step: 0.1, accelerate: (velocity) => velocity.clone().setZ(5) };
  expect(() => new Rehearsal({ controller: pure }).hold(FORWARD, 1)).toThrow('it returned a velocity');
  expect(() => new Rehearsal({ controller: { ...controller, step: 60 } })).toThrow('its step is 60');
  expect(() => new Rehearsal({ controller: {} })).toThrow('controller: expected an accelerate function');
});
