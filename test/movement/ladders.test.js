import { BoxGeometry, Group, Mesh } from 'three';
import { expect, test } from 'vitest';
import { Character, MeshWorld } from '../../src/index.ts';
import { run } from '../support/actors.js';
import { box, distance, FLOOR, FORWARD, play } from '../support/scenes.js';

const TOWER = {
  boxes: [FLOOR, box([-9, 9], [0, 4], [3, 40])],
  ladders: [{ position: [0, 0, 3], yaw: 0, height: 4 }],
};
const UP = { t: 0, ...FORWARD, climb: true };
const onTower = (duration, input, start) => play({ duration, level: TOWER, input, start });
const heightAt = (frames, t) => frames[Math.round(120 * t)].position[1];

test('it climbs at the ladder speed, and gets off at the top', () => {
  const frames = onTower(7, [UP]);
  expect(heightAt(frames, 2.8) - heightAt(frames, 1.8)).toBeCloseTo(1.1, 3);
  expect(frames.at(-1)).toMatchObject({
    mode: 'ground',
    position: [0, expect.closeTo(4, 3), expect.anything()],
  });
  const { kind, end } = frames[12].obstacle;
  const on = frames.find((frame, i) => !frame.action && frames[i - 1]?.action);
  expect(kind).toBe('ladder');
  expect(distance(end, on.position)).toBeLessThan(0.01);
});

test('without climb it stays at the foot', () => {
  expect(heightAt(onTower(3, [{ t: 0, ...FORWARD }]), 3)).toBeCloseTo(0, 5);
});

test('it rests, goes down, and walks off at the foot', () => {
  const frames = onTower(8, [UP, { t: 2.5, move: [0, 0], climb: false }, { t: 4, move: [0, -1] }]);
  expect(heightAt(frames, 3)).toBeGreaterThan(1);
  expect(heightAt(frames, 4)).toBe(heightAt(frames, 3));
  expect(frames.at(-1).mode).toBe('ground');
  expect(frames.at(-1).position[2]).toBeLessThan(0);
  expect(Math.min(...frames.map(({ velocity }) => velocity[1]))).toBeGreaterThan(-1.2);
});

test('it gets on from the top, and comes down without falling', () => {
  const frames = onTower(7, [{ t: 0, move: [0, -0.4], climb: true }], { position: [0, 4, 5], yaw: 180 });
  const on = frames.find(({ position }) => position[1] < 2);
  expect(on.velocity[1]).toBeCloseTo(-0.44, 2);
  expect(on.facing).toBeCloseTo(0, 0);
});

test('it jumps off backward', () => {
  const frames = onTower(5, [UP, { t: 2.5, jump: true, move: [0, 0], climb: false }]);
  expect(heightAt(frames, 5)).toBeCloseTo(0, 5);
  expect(frames.at(-1).position[2]).toBeLessThan(1.5);
});

test('it catches hold from the air', () => {
  const frames = onTower(2, [UP, { t: 0.2, move: [0, 0] }], { position: [0, 2.2, 2.4] });
  expect(heightAt(frames, 2)).toBeGreaterThan(1.5);
});

test('a node that is named a ladder is one, and faces its wall', () => {
  const solid = (...size) => new Mesh(new BoxGeometry(...size));
  const ladder = solid(0.08, 4, 0.5).translateX(2.96).translateY(2);
  const level = new Group().add(
    solid(99, 1, 99).translateY(-0.5),
    solid(40, 4, 9).translateX(23).translateY(2),
    ladder,
  );
  const heights = ['Ladder.001', 'Pipe'].map((name) => {
    ladder.name = name;
    const hero = new Character({ world: new MeshWorld(level), yaw: Math.PI / 2 });
    run(hero, 7, { move: [1, 0], climb: true });
    return hero.signals.position.y;
  });
  expect(heights).toEqual([4, 0].map((height) => expect.closeTo(height, 2)));
});

test('a ladder with no height is refused', () => {
  expect(() => new MeshWorld().addLadder({ position: [0, 0, 0] })).toThrow('height: expected a number');
  expect(() => play({ duration: 0, level: { ladders: [{ position: [0, 0, 0] }] } })).toThrow(
    'ladders[0].height',
  );
});
