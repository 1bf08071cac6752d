import { expect, onTestFinished, test, vi } from 'vitest';
import { WallDebounce } from '../../src/prediction/wall-debounce.ts';
import { box, FLOOR, play, steer } from '../support/scenes.js';

/** The fewest ticks for which the wall signal stays, once it has come or gone, as the path sweeps over a row of posts. */
function shortestStay() {
  const posts = [-6, -3, 0, 3, 6].map((x) => box([x - 0.05, x + 0.05], [0, 2], [6, 6.1]));
  const input = steer(1, (t) => 50 * Math.sin(14 * t));
  const seen = play({ duration: 1, level: { boxes: [FLOOR, ...posts] }, input }).map(
    ({ wall }) => wall !== null,
  );
  const changes = seen.flatMap((present, i) => (i > 0 && present !== seen[i - 1] ? i : []));
  expect(changes.length).toBeGreaterThan(1);
  return Math.min(...changes.slice(1).map((tick, i) => tick - changes[i]));
}

test('a wall that the path sweeps over stays in the signal for 0.1 s, where the bare prediction blinks', () => {
  expect(shortestStay()).toBeGreaterThanOrEqual(11);
  const bare = vi.spyOn(WallDebounce.prototype, 'read').mockImplementation((predictor) => predictor.wall());
  onTestFinished(() => bare.mockRestore());
  expect(shortestStay()).toBeLessThan(8);
});
