import { readFile } from 'node:fs/promises';
import { BoxGeometry, Mesh, Scene, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Overlays } from '../../src/debug/index.ts';
import { Character, loadCharacter, MeshWorld, raycastParabola } from '../../src/index.ts';
import { assertCameTrue, Rehearsal } from '../../src/testing/index.ts';
import { FORWARD, TICK } from '../support/scenes.js';
import { PlaneWorld } from './plane-world.ts';

const UP = new Vector3(0, 1, 0);
const CAPSULE = { radius: 0.3, height: 1.75 };
const cube = (x, y, z, ...size) =>
  new Mesh(new BoxGeometry(...size)).translateX(x).translateY(y).translateZ(z);
const hold = (character, input, seconds) => {
  for (let tick = 0; tick < seconds / TICK; tick++) character.update(TICK, input);
  return character.signals;
};

describe('a world that a game writes', () => {
  // A floor, a ramp of 20° from z = 10, and a wall at x = 6.
  const tilt = (20 * Math.PI) / 180;
  const room = () =>
    new PlaneWorld([
      [UP, new Vector3()],
      [new Vector3(0, Math.cos(tilt), -Math.sin(tilt)), new Vector3(0, 0, 10)],
      [new Vector3(-1, 0, 0), new Vector3(6, 0, 0)],
    ]);

  test('carries a character, whose stop, landing and wall are foreseen', () => {
    const run = new Rehearsal({ world: room() });
    assertCameTrue(run.hold(FORWARD, 1).stop());
    expect(run.signals.position.y).toBeCloseTo(0, 6);
    assertCameTrue(run.hold(FORWARD, 2).jump().land());
    const { y, z } = run.signals.position;
    expect(y).toBeCloseTo((z - 10) * Math.tan(tilt) + 0.3 * (1 / Math.cos(tilt) - 1), 3);
    const wall = run.hitWall({ move: [1, 0] });
    assertCameTrue(wall);
    expect(wall.actual.point.x).toBeCloseTo(5.7, 3);
  });

  test("has the avatar's feet stand on its ramp", async () => {
    const hero = await loadCharacter({ world: room(), position: [0, 3, 15], read: readFile });
    hold(hero, {}, 3);
    const { y, z } = hero.avatar.bone('leftToes').getWorldPosition(new Vector3());
    expect(y - (z - 10) * Math.tan(tilt)).toBeCloseTo(0.025, 1);
  });

  test('ends a prediction by its revision', () => {
    const world = room();
    const hero = new Character({ world, position: [0, 5, 0] });
    expect(hero.signals.landing.point.y).toBeCloseTo(0, 3);
    world.add(UP, new Vector3(0, 2, 0));
    expect(hero.signals.landing.point.y).toBeCloseTo(2, 3);
  });

  test('serves raycastParabola', () => {
    const landing = raycastParabola(room(), new Vector3(0, 4.905, 0), new Vector3(2, 0, 0));
    expect(landing.point.x).toBeCloseTo(2, 2);
  });

  test('is told what it lacks, or what it answered wrongly', () => {
    const world = room();
    expect(() => new Character({ world: { revision: 0, raycast: () => null } })).toThrow(
      'it lacks sweep and overlap',
    );
    world.raycast = () => ({ distance: 0, point: new Vector3(), normal: new Vector3(0, 5, 0) });
    expect(() => new Character({ world })).toThrow(
      /world\.raycast: expected null, or a finite distance, a point and a unit normal/,
    );
  });
});

describe("a MeshWorld's queries", () => {
  const [floor, wall] = [cube(0, -0.5, 0, 20, 1, 20), cube(0, 1, 5.5, 4, 2, 1)];
  const world = new MeshWorld(floor, wall);
  const plain = (hit) => hit && { ...hit, point: hit.point.toArray(), normal: hit.normal.toArray() };
  const near = (...values) => values.map((value) => expect.closeTo(value, 6));

  test('a ray gives its distance, point, normal and mesh, or null beyond its reach', () => {
    const hit = plain(world.raycast([1, 1, 0], [0, 0, 3], 10));
    expect(hit).toEqual({
      distance: expect.closeTo(5, 6),
      point: near(1, 1, 5),
      normal: near(0, 0, -1),
      object: wall,
    });
    expect(world.raycast([1, 1, 0], [0, 0, 1], 4.9)).toBe(null);
    expect(world.raycast([1, 1, 0], [0, -1, 0]).object).toBe(floor);
  });

  test('a capsule slides along the floor that it touches, and stops a radius short of the wall', () => {
    expect(world.sweep([0, 0, 0], [0, 0, 1], 10, CAPSULE)).toMatchObject({
      distance: expect.closeTo(4.7, 6),
      object: wall,
    });
  });

  test('an overlap gives the way out', () => {
    expect(plain(world.overlap([0, 0.1, 4.8], CAPSULE))).toMatchObject({
      depth: expect.closeTo(0.1, 6),
      normal: near(0, 0, -1),
    });
    expect(world.overlap([0, 0.1, 4], CAPSULE)).toBe(null);
  });

  test('a query that makes no sense names its fault', () => {
    expect(() => world.raycast([0, 0, 0], [0, 0, 0], 1)).toThrow(
      "raycast: direction: expected one that isn't zero",
    );
    expect(() => world.sweep([0, 0, 0], [0, 0, 1], 1)).toThrow('sweep: capsule: expected { radius, height }');
  });

  test('a filter leaves meshes out', () => {
    const open = new MeshWorld(floor, wall, { filter: (mesh) => mesh !== wall });
    expect(open.raycast([0, 1, 0], [0, 0, 1], 10)).toBe(null);
    expect(open.raycast([0, 1, 0], [0, -1, 0]).object).toBe(floor);
  });

  test('a world made of the whole scene ignores the characters and overlays in it', async () => {
    const scene = new Scene().add(cube(0, -0.5, 0, 40, 1, 40));
    const world = new MeshWorld(scene);
    const hero = await loadCharacter({ world, read: readFile });
    scene.add(hero.object, new Overlays());
    world.rebuild();
    expect(world.raycast([0, 1.2, -3], [0, 0, 1], 6)).toBe(null);
    expect(hold(hero, {}, 0.5).position.length()).toBeLessThan(1e-9);
  });
});
