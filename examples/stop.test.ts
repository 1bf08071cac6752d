import { assertCameTrue, Rehearsal } from 'forestep/testing';
import { expect, test } from 'vitest';

test('from a sprint, our hero stops within three metres', () => {
  const run = new Rehearsal({ preset: { movement: { braking: 12, brakingFriction: 0 } } });
  const from = run.hold({ move: [0, 1], sprint: true }, 2).signals.position.z;
  const stop = run.stop();
  assertCameTrue(stop);
  expect(run.signals.position.z - from).toBeCloseTo(8 ** 2 / (2 * 12));
});

test('a running jump clears a gap of four metres', () => {
  const boxes = [
    { center: [0, -0.5, 0], size: [4, 1, 10] },
    { center: [0, -0.5, 14], size: [4, 1, 10] },
  ];
  const landing = new Rehearsal({ level: { boxes } })
    .hold({ move: [0, 1] }, 1.1)
    .jump()
    .land();
  assertCameTrue(landing);
  expect(landing.actual?.point.z).toBeGreaterThan(9);
});
