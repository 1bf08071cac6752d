import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { History } from '../../src/history/history.ts';
import { Acceleration, meanAcceleration, meanVelocity } from '../../src/history/means.ts';
import { Window } from '../../src/history/window.ts';

test('the shortcut for a steady path gives what the sums do, into and out of a turn', () => {
  const [quick, plain] = [new History(242), new History(242)];
  const window = new Window({ window: 0.5, bias: 0.6 });
  const position = new Vector3(10_000, 0, 0);
  let shortcuts = 0;
  for (let tick = 0; tick < 600; tick++) {
    const yaw = Math.min(1, Math.max(0, (tick - 200) / 100));
    position.add(new Vector3(Math.sin(yaw), 0, Math.cos(yaw)).multiplyScalar(5 / 120));
    for (const history of [quick, plain]) history.add({ time: tick / 120, position, yaw });
    plain.back(0).steady = 0;
    if (quick.back(0).steady > window.length) shortcuts++;
    const [a, b] = [quick, plain].map((history) => meanVelocity(history, window, new Vector3()));
    expect(a.distanceTo(b)).toBeLessThan(1e-6);
    const [c, d] = [quick, plain].map((history) => meanAcceleration(history, window, new Acceleration()));
    expect(c.across).toBeCloseTo(d.across, 6);
  }
  expect(shortcuts).toBeGreaterThan(300);
});
