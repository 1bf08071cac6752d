import { expect, test } from 'vitest';
import { Figure, Tracker } from '../../src/index.ts';
import { dressed, G } from '../support/scenes.js';

test('a facing alone makes a strafe, with the same footsteps as when the stick is given too', async () => {
  const { avatar, clips } = await dressed();
  const strafe = (input) => {
    const tracker = new Tracker();
    const figure = new Figure(tracker, avatar, clips);
    let footsteps = 0;
    figure.on('footstep', () => footsteps++);
    for (let frame = 0; frame < 240; frame++) {
      tracker.update(1 / 60, { position: [frame / 20, 0, 0], input });
      figure.update(1 / 60);
    }
    const { stopping, facing } = tracker.signals;
    return { stopping, facing, footsteps };
  };
  expect(strafe({ face: 0 })).toEqual(strafe({ face: 0, move: [0.6, 0] }));
  expect(strafe({ face: 0 })).toMatchObject({ stopping: false, facing: 0 });
});

test('once it has been given a stick, one that is left out is released', () => {
  const tracker = new Tracker();
  for (let frame = 0; frame < 60; frame++)
    tracker.update(1 / 60, { position: [frame / 20, 0, 0], input: { move: [1, 0] } });
  tracker.update(1 / 60, { position: [3, 0, 0], input: {} });
  expect(tracker.signals.stopping).toBe(true);
});

function jumpSpeedAfter(takeOffs) {
  const tracker = new Tracker();
  for (const speed of takeOffs) {
    for (let t = -0.3; t < (2 * speed) / G + 0.1; t += 1 / 60) {
      const y = Math.max(0, speed * t - (G * t * t) / 2);
      tracker.update(1 / 60, { position: [0, y, 0], mode: y > 0 ? 'air' : 'ground' });
    }
  }
  return tracker.learned.jumpSpeed;
}

test.each([
  ['a launch pad, then ten plain jumps', [20, ...Array(10).fill(5)]],
  ['plain jumps, then a launch pad', [5, 5, 20]],
  ['a launch pad and one jump', [20, 5]],
  ['full jumps among small hops', [5, 2, 5, 2, 5]],
])('the jump speed is learned from %s', (_, takeOffs) => {
  expect(Math.abs(jumpSpeedAfter(takeOffs) - 5)).toBeLessThan(0.25);
});

test.each([360, 1000])('at %d Hz, each frame has its own position', (hz) => {
  const tracker = new Tracker();
  for (let frame = 0; frame < hz; frame++) {
    tracker.update(1 / hz, { position: [(3 * frame) / hz, 0, 0] });
    expect(tracker.signals.position.x).toBe((3 * frame) / hz);
  }
  expect(tracker.signals.velocity.x).toBeCloseTo(3, 6);
});
