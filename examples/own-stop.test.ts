import { assertCameTrue, Rehearsal } from 'forestep/testing';
import { expect, test } from 'vitest';
import { accelerate } from './own-game.js';

test('our own controller stops where it is predicted to, within two metres', () => {
  const run = new Rehearsal({ controller: { step: 1 / 60, accelerate } });
  const from = run.hold({ move: [0, 1] }, 2).signals.position.z;
  assertCameTrue(run.stop());
  expect(run.signals.position.z - from).toBeLessThan(2);
});
