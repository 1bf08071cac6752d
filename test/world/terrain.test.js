import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { readLevel } from '../../src/take/level.ts';
import { LevelInstance } from '../../src/take/level-instance.ts';
import { assertCameTrue, Rehearsal } from '../../src/testing/index.ts';
import { createHit } from '../../src/world/collider.ts';
import { GroundPoint, Prop } from '../../src/world/terrain.ts';

const { landscape, world } = new LevelInstance(readLevel('meadow'));

function groundAt(x, z) {
  const spot = Object.assign(new GroundPoint(), { x, z });
  landscape.measure(spot);
  return spot.y;
}

test('the player runs over the hills, and its stops and landings there come true', () => {
  const rehearsal = new Rehearsal({ level: 'meadow' });
  const heights = [];
  for (let leg = 0; leg < 6; leg++) {
    rehearsal.hold({ move: [0.6, 0.8], sprint: true }, 4);
    const { position, mode } = rehearsal.signals;
    expect(mode).toBe('ground');
    expect(position.y).toBeCloseTo(groundAt(position.x, position.z), 1);
    heights.push(position.y);
    assertCameTrue(leg % 2 ? rehearsal.stop() : rehearsal.jump().land());
  }
  expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(2);
});

test.each([true, false])('a tree or a rock stops the player, 1.5 km out', (tree) => {
  const prop = new Prop();
  let column = 90;
  while (!(landscape.findProp(column++, 40, prop) && prop.tree === tree));
  const [x, z] = [prop.x, prop.z - prop.radius - 3];
  const rehearsal = new Rehearsal({ level: 'meadow', position: [x, groundAt(x, z) + 0.1, z] });
  rehearsal.land();
  assertCameTrue(rehearsal.hitWall({ move: [0, 1] }));
  const { position } = rehearsal.signals;
  expect(Math.hypot(position.x - prop.x, position.z - prop.z)).toBeLessThan(prop.radius + 0.4);
});

test('a ray across the whole plain meets the ground where it is, and there is none past the edge', () => {
  const level = world.createCollider();
  const hit = createHit();
  const [from, motion] = [new Vector3(-1900, 60, -1900), new Vector3(3800, -75, 3700)];
  expect(level.raycast(from, motion, hit)).toBe(true);
  expect(hit.point.distanceTo(from.addScaledVector(motion, hit.fraction))).toBeLessThan(1e-6);
  for (const [x, there] of [
    [1999, true],
    [-1999, true],
    [2001, false],
  ]) {
    expect(level.raycast(new Vector3(x, 50, 7), new Vector3(0, -100, 0), hit)).toBe(there);
    if (there) expect(hit.point.y).toBeCloseTo(groundAt(x, 7), 9);
  }
});

test('boxes stand on a terrain too', () => {
  const level = { terrain: {}, boxes: [{ center: [0, 1, 0], size: [4, 2, 4] }] };
  const rehearsal = new Rehearsal({ level, position: [0, 2, 0] }).hold({}, 0.2);
  expect(rehearsal.signals.position.y).toBeCloseTo(2, 6);
  expect(rehearsal.hold({ move: [0, 1] }, 1.6).signals.position.y).toBeCloseTo(0, 6);
});
