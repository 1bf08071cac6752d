import { Mesh, PlaneGeometry } from 'three';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MeshWorld } from '../../src/index.ts';
import { GroundDebounce } from '../../src/prediction/ground-debounce.ts';
import { Rehearsal } from '../../src/testing/index.ts';
import { box, FLOOR, play, TICK, toward } from '../support/scenes.js';

test.for([-8, -3, 5, 12])(
  'a body that pushes at a steep slope whose foot is tilted by %d° stays on the ground',
  (roll) => {
    const slab = (y, z, pitch) => ({ center: [0, y, z], size: [30, 0.2, 20], rotation: [-pitch, 0, roll] });
    const level = { boxes: [slab(-0.15, 0, 30), slab(1.5, 2, 58)] };
    const frames = play({
      duration: 3,
      level,
      start: { position: [0, 0.3, 0] },
      input: [{ t: 0.5, move: [0, 1] }],
    });
    expect(frames.filter(({ t, mode }) => t > 0.5 && mode !== 'ground')).toEqual([]);
  },
);

test('a fall is in the signals from its first tick, and a slip leaves the course as it was', () => {
  const ledge = { boxes: [FLOOR, box([-2, 2], [0, 1], [-2, 2])] };
  const take = {
    duration: 1.5,
    level: ledge,
    start: { position: [0, 1, 0] },
    input: [{ t: 0, move: [0, 1] }],
  };
  const gap = { ...take, level: { boxes: [box([-2, 2], [0, 1], [-2, 2]), box([-2, 2], [0, 1], [2.7, 20])] } };
  const debounced = [take, gap].map((one) => play(one));
  const spy = vi.spyOn(GroundDebounce.prototype, 'modeOf').mockImplementation(({ mode }) => mode);
  onTestFinished(() => spy.mockRestore());
  const bare = [take, gap].map((one) => play(one));
  const column = (frames, key) => frames.map((frame) => frame[key]);
  expect(column(debounced[0], 'mode')).toEqual(column(bare[0], 'mode'));
  expect([column(bare[1], 'mode').includes('air'), column(debounced[1], 'mode').includes('air')]).toEqual([
    true,
    false,
  ]);
  expect(column(debounced[1], 'position')).toEqual(column(bare[1], 'position'));
});

test('pushing up a rough hill that grows too steep starts few flights', () => {
  const ground = new PlaneGeometry(40, 40, 50, 50).rotateX(-Math.PI / 2);
  const { position } = ground.attributes;
  for (let i = 0; i < position.count; i++) {
    const [x, z] = [position.getX(i), position.getZ(i)];
    position.setY(i, 0.08 * (x * x + z * z) + 0.08 * Math.sin(2.1 * x + z) * Math.cos(1.7 * z));
  }
  const world = new MeshWorld(new Mesh(ground));
  let flights = 0;
  for (let yaw = 10; yaw < 360; yaw += 30) {
    const run = new Rehearsal({ world, position: [0, 0.05, 0] }).hold({}, 0.5);
    for (let tick = 0; tick < 480; tick++) {
      const before = run.signals.mode;
      flights += Number(run.hold({ move: toward(yaw) }, TICK).signals.mode !== before && before === 'ground');
    }
  }
  // The capsule itself leaves the ground hundreds of times.
  expect(flights).toBeLessThan(12);
});

test('a jump that a low ceiling ends within 0.1 s is still a flight', () => {
  const level = { boxes: [FLOOR, box([-5, 5], [1.76, 2], [-5, 5])] };
  const flown = play({ duration: 1, level, input: [{ t: 0.5, jump: true }] }).filter(
    ({ mode }) => mode === 'air',
  );
  expect(flown.length).toBeGreaterThan(0);
  expect(flown.length).toBeLessThan(12);
});
