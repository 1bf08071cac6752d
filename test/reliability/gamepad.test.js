import { afterEach, expect, test, vi } from 'vitest';
import { readPlayer } from '../../src/studio/player.ts';

afterEach(() => vi.unstubAllGlobals());

function moveWith(navigator, keys = []) {
  vi.stubGlobal('navigator', navigator);
  return readPlayer(new Set(keys), { yaw: 0, orbit: () => {} }, 1 / 60).input.move;
}

test('a gamepad is read past the empty slots of those that were unplugged', () => {
  const pad = { mapping: 'standard', axes: [0, -1, 0, 0], buttons: [] };
  expect(moveWith({ getGamepads: () => [null, pad] })[1]).toBe(1);
});

test('the keys work on a page that has no gamepads, or is forbidden them', () => {
  const getGamepads = () => {
    throw new DOMException('Disallowed by permissions policy', 'SecurityError');
  };
  for (const navigator of [{}, { getGamepads }]) expect(moveWith(navigator, ['ahead'])[1]).toBe(1);
});
