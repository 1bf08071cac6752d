import { describe, expect, test } from 'vitest';
import { Character } from '../../src/index.ts';
import { frameOf } from '../../src/take/frame.ts';
import { seeded } from '../support/random.js';
import { box, distance, dressed, FLOOR, FORWARD, largest, TICK, toward, worldOf } from '../support/scenes.js';

const create = (boxes = [FLOOR]) => new Character({ world: worldOf({ boxes }) });
const look = (character) => frameOf(character.signals.time, character, true);

async function inMidTurn() {
  const { avatar, clips } = await dressed();
  const character = create();
  character.setAvatar(avatar, clips);
  for (let i = 0; i < 200; i++) character.update(1 / 144, { move: toward(i / 2) });
  return character;
}

test('a time step of 0 in mid-turn changes nothing', async () => {
  const character = await inMidTurn();
  const before = look(character);
  for (let i = 0; i < 10; i++) character.update(0, { move: toward(99.5) });
  expect(before.lean).toBeGreaterThan(20);
  expect(look(character)).toEqual(before);
});

test('a time step of 5 s is a bounded catch-up, and passes through nothing', () => {
  const character = create([FLOOR, box([-9, 9], [0, 3], [1, 1.01])]);
  character.update(5, FORWARD);
  expect(character.signals.time).toBe(0.25);
  character.update(5, FORWARD);
  expect(character.signals.position.z).toBeCloseTo(0.7);
});

test('a teleport of 50 m while running gives no lean, spin or stretched leg', async () => {
  const character = await inMidTurn();
  const { facing } = character.signals;
  character.teleport([50, 0, 0]);
  for (let i = 0; i < 30; i++) {
    const { lean, forwardLean, joints, position } = look(character);
    expect([lean, forwardLean, character.signals.facing]).toEqual([0, 0, expect.closeTo(facing, 9)]);
    expect(distance(joints.leftFoot, position)).toBeLessThan(0.3);
    character.update(1 / 60);
  }
});

test('a teleport that keeps the velocity carries straight on', () => {
  const character = create();
  character.teleport([0, 0, 50], 0, [0, 0, 5]);
  character.update(0.2, FORWARD);
  expect(character.signals).toMatchObject({
    lean: 0,
    forwardLean: expect.closeTo(0, 6),
    position: { z: expect.closeTo(51, 6) },
  });
});

test('uneven frames show an even run', () => {
  const random = seeded(4);
  const character = create();
  for (let time = 0; time < 3; ) {
    const dt = random(0.001, 0.04);
    time += dt;
    character.update(dt, FORWARD);
    if (time > 0.3) expect(character.object.position.z).toBeCloseTo(5 * time - 0.625, 6);
  }
});

test('a press in a frame too short to hold a tick still jumps', () => {
  const character = create();
  character.update(TICK / 4);
  character.update(TICK / 4, { jump: true });
  character.update(0.1);
  expect(character.signals.mode).toBe('air');
});

test('from a restored snapshot, the same input gives the same signals and pose', async () => {
  const character = await inMidTurn();
  const carryOn = () =>
    Array.from({ length: 150 }, (_, i) => {
      character.update(1 / 50, { move: i < 100 ? toward(i * 3) : [0, 0], jump: i === 20 });
      return look(character);
    });
  const now = look(character);
  const snapshot = character.snapshot();
  const first = carryOn();
  character.restore(JSON.parse(JSON.stringify(snapshot)));
  expect(JSON.stringify(look(character))).toBe(JSON.stringify(now));
  expect(JSON.stringify(carryOn())).toBe(JSON.stringify(first));
});

test('a capsule that grows beside a wall is moved clear, with no lean', () => {
  const character = create([FLOOR, box([0.31, 1], [0, 3], [-9, 9])]);
  character.configure({ movement: { radius: 0.6 } });
  const leans = Array.from({ length: 30 }, () => character.update(1 / 60, FORWARD) ?? character.signals.lean);
  expect(character.signals.position.x).toBeCloseTo(-0.29, 4);
  expect(largest(leans)).toBeLessThan(1e-6);
});

describe('bad arguments are named, and change nothing', () => {
  test.each([
    [(character) => character.update(Number.NaN), /dt: expected seconds, 0 or more, got NaN/],
    [(character) => character.update(-1), /dt: /],
    [(character) => character.update(0.1, { move: [Number.NaN, 0] }), /move: expected two finite numbers/],
    [(character) => character.update(0.1, { move: { x: 1, y: 0 } }), /move: expected two finite numbers/],
    [(character) => character.update(0.1, { move: [0, 0, 1] }), /move: expected two finite numbers/],
    [(character) => character.update(0.1, null), /input: expected an object/],
    [(character) => character.restore({}), /restore: expected what/],
    [(character) => character.trajectory(1), /times: expected an array/],
    [(character) => character.teleport([0, 1]), /position: expected three finite numbers/],
    [(character) => character.configure({ movement: { runSpeed: 9, gravty: 3 } }), /did you mean "gravity"/],
  ])('%s', (call, message) => {
    const character = create();
    const before = { ...look(character), settings: character.settings };
    expect(() => call(character)).toThrow(message);
    expect({ ...look(character), settings: character.settings }).toEqual(before);
  });
});
