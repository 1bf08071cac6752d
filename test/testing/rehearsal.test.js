import { expect, test } from 'vitest';
import { assertCameTrue, Rehearsal } from '../../src/testing/index.ts';
import { box, FORWARD } from '../support/scenes.js';

test('a prediction that does not come true fails, and says by how much', () => {
  // This mode breaks the rule: it keeps state outside the body, so the run-ahead uses up its push.
  let pushes = 1;
  const fickle = {
    name: 'fickle',
    drive: ({ velocity }, { move }) => move[1] === 0 && pushes-- > 0 && !!velocity.multiplyScalar(2),
  };
  const run = new Rehearsal({ modes: [fickle], preset: { history: { wallLead: 0 } } });
  const outcome = run.hold(FORWARD, 1).stop();
  expect(outcome.distanceError).toBeGreaterThan(1);
  expect(() => assertCameTrue(outcome)).toThrow(
    /The stop was predicted at \[.*\] after .* and came at .*: \d+\.\d mm/,
  );
  assertCameTrue(outcome, { distance: 5, time: 1 });
});

test('a stop that goes over a ledge is neither predicted nor made, and does not pass for one', () => {
  const outcome = new Rehearsal({ level: { boxes: [box([-1, 1], [-1, 0], [-1, 4.4])] } })
    .hold(FORWARD, 1)
    .stop();
  expect(outcome).toMatchObject({ predicted: null, actual: null });
  expect(() => assertCameTrue(outcome)).toThrow('predicted never and came never');
});

test('asking for a landing on the ground says what to do', () => {
  expect(() => new Rehearsal().land()).toThrow('jump or fall first');
});

test('so does asking for a stop in the air', () => {
  expect(() => new Rehearsal().jump().stop()).toThrow('land first');
});

test('a wall that is some way off is run up to', () => {
  const outcome = new Rehearsal({
    level: { boxes: [box([-9, 9], [-1, 0], [-9, 40]), box([-9, 9], [0, 2], [30, 31])] },
  }).hitWall(FORWARD);
  assertCameTrue(outcome);
  expect(outcome.actual.point.z).toBeCloseTo(29.7, 6);
});
