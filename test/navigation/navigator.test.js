import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { isAtBottleneck } from '../../src/navigation/bottleneck.ts';
import { Navigator } from '../../src/navigation/navigator.ts';
import { Route } from '../../src/navigation/route.ts';
import { levelOf, pierced, wall } from '../companion/party.js';
import { box, worldOf } from '../support/scenes.js';

const WALKER = { radius: 0.3, height: 1.75, stepHeight: 0.35, maxSlope: 50 };
const at = (x, z, y = 0) => new Vector3(x, y, z);
const navigatorIn = (level) => new Navigator(worldOf(level), WALKER);
const cornersOf = (route) => route.points.slice(0, route.count);

test('on a floor 2 km wide, only the mesh round a detour is built', () => {
  const navigator = navigatorIn(levelOf(wall([899, 901], [3, 3.2])));
  expect(navigator.plan(at(0, 0), at(25, 10), new Route()).complete).toBe(true);
  expect(navigator.tileCount).toBe(0);
  expect(navigator.plan(at(900, 0), at(900, 6), new Route()).complete).toBe(true);
  expect(navigator.tileCount).toBeLessThan(10);
});

test.each([0.8, 1, 1.4])('the whole body clears the jambs of a door %d m wide', (width) => {
  const route = navigatorIn(pierced(width, 3, 3.2)).plan(at(-4, 0), at(-4, 7), new Route(), 1);
  expect(route.complete).toBe(true);
  const points = [at(-4, 0), ...cornersOf(route)];
  for (let i = 1; i < points.length; i++) {
    for (let share = 0; share <= 1; share += 0.01) {
      const { x, z } = points[i - 1].clone().lerp(points[i], share);
      const gap = Math.hypot(Math.max(0, width / 2 - Math.abs(x)), Math.max(0, 3 - z, z - 3.2));
      expect(gap).toBeGreaterThan(0.3);
    }
  }
});

test.each([
  ['a gap narrower than the body', pierced(0.55, 3, 3.2)],
  ['a beam at head height', levelOf(box([-60, 60], [1.5, 1.7], [3, 3.2]))],
  ['a wall just too high to step on', levelOf(box([-60, 60], [0, 0.45], [3, 4]))],
  ['a trench', { boxes: [box([-60, 60], [-1, 0], [-9, 3]), box([-60, 60], [-1, 0], [4, 9])] }],
])('%s ends the route at the nearest place', (_, level) => {
  const route = navigatorIn(level).plan(at(0, 0), at(0, 7), new Route());
  expect(route.complete).toBe(false);
  expect(route.end.distanceTo(at(0, 2.6))).toBeLessThan(0.3);
});

test('a route is the same whatever was built before it', () => {
  const level = levelOf(wall([-3, 4], [3, 3.2]), wall([6, 7], [-2, 9]));
  const used = navigatorIn(level);
  used.plan(at(9, 2), at(-5, 8), new Route(), 2);
  const [fresh, later] = [navigatorIn(level), used].map((one) =>
    cornersOf(one.plan(at(1, 0), at(0, 7), new Route())),
  );
  expect(fresh.length).toBeGreaterThan(1);
  expect(later).toEqual(fresh);
});

test('doors and corridors are bottlenecks, at any angle; corners and walls are not', () => {
  const isAt = (level, point) => isAtBottleneck(navigatorIn(level).clearance, point, 1.7, 0.7);
  expect([2, 2.5, 3.1, 3.7, 4.2].map((z) => isAt(pierced(1, 3, 3.2), at(0, z)))).toEqual([
    false,
    true,
    true,
    true,
    false,
  ]);
  for (const turn of [0, 11, 33, 45]) {
    const [x, z] = [Math.cos((turn * Math.PI) / 180), -Math.sin((turn * Math.PI) / 180)];
    const sides = [-0.6, 0.6].map((off) => ({
      center: [off * x, 1, off * z],
      size: [0.2, 2, 9],
      rotation: [0, turn, 0],
    }));
    expect(isAt(levelOf(...sides), at(0, 0))).toBe(true);
  }
  const corner = levelOf(wall([0, 1], [-9, 1]), wall([-9, 1], [0, 1]));
  expect([at(-0.4, -0.4), at(-0.7, -0.7), at(-0.4, -4)].map((point) => isAt(corner, point))).toEqual([
    false,
    false,
    false,
  ]);
});

test('on hilly terrain, a route leads round each tree and rock', () => {
  const world = worldOf({ boxes: [], terrain: { seed: 3, trees: 20, rocks: 10 } });
  const navigator = new Navigator(world, WALKER);
  const { clearance } = navigator;
  let blocked = 0;
  for (let x = 80; x < 400 && blocked < 8; x += 1.25) {
    const [from, to] = [100, 116].map((z) => new Vector3(x, 0, z));
    if (![from, to].every((end) => clearance.ground(end, 100) && clearance.fits(end, 0.3))) continue;
    if (clearance.connects(from, to)) continue;
    blocked++;
    const route = navigator.plan(from, to, new Route(), 1);
    expect(route.complete).toBe(true);
    for (const [i, point] of route.points.slice(0, route.count).entries())
      expect(clearance.connects(route.points[i - 1] ?? from, point, -0.08)).toBe(true);
  }
  expect(blocked).toBe(8);
});
