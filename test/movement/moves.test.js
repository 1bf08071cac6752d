import { BoxGeometry, Mesh, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Character, defineMove, MeshWorld } from '../../src/index.ts';
import { assertCameTrue, Rehearsal } from '../../src/testing/index.ts';
import { box, FLOOR, FORWARD, TICK, worldOf } from '../support/scenes.js';

const hero = (moves, boxes = [], options = {}) =>
  new Character({ world: worldOf({ boxes: [FLOOR, ...boxes] }), moves, ...options });
function hold(character, input, seconds) {
  for (let tick = 0; tick < Math.round(seconds / TICK); tick++) character.update(TICK, input);
  return character.signals;
}

const dash = defineMove({
  name: 'dash',
  inputs: { dash: 'button' },
  state: { count: 0, log: '' },
  drives: 'displacement',
  canStart: ({ pressed }) => pressed('dash'),
  canContinue: ({ body }) => body.moveTime < 0.25 - 1e-9,
  start: (_, state) => void state.count++,
  step: ({ displacement, dt }, state) => void displacement.set(0, 0, 8 * state.count * dt),
});

const crouch = defineMove({
  name: 'crouch',
  inputs: { duck: 'hold' },
  update({ input, capsule }) {
    if (input.duck) capsule.height = 1;
  },
});

describe("a game's move", () => {
  test('takes the step on its own input, and remembers its own state', () => {
    const character = hero([dash]);
    expect(hold(character, { dash: true }, 0.1).customMode).toBe('dash');
    expect(hold(character, { dash: true }, 1).position.z).toBeCloseTo(8 * 0.25, 9);
    expect(character.signals.customMode).toBe(null);
    hold(character, {}, 0.1);
    expect(hold(character, { dash: true }, 1).position.z).toBeCloseTo(8 * 0.25 + 16 * 0.25, 9);
    expect(dash.state.count).toBe(0);
  });

  test('sees a press that began and ended between two ticks', () => {
    const character = hero([dash]);
    character.update(TICK / 4, {});
    character.update(TICK / 4, { dash: true });
    character.update(TICK / 4, {});
    expect(hold(character, {}, 1).position.z).toBeCloseTo(2, 9);
  });

  test('is not disturbed by being run ahead', () => {
    const [watched, alone] = [hero([dash]), hero([dash])];
    for (let tick = 0; tick < 240; tick++) {
      const input = { ...FORWARD, dash: tick % 70 === 5 };
      for (const character of [watched, alone]) character.update(TICK, input);
      watched.trajectory([1]);
      void watched.signals.stop;
    }
    expect(watched.signals.position).toEqual(alone.signals.position);
  });

  test('is rolled back by a snapshot, also one that has been through JSON', () => {
    const character = hero([dash]);
    hold(character, { dash: true }, 0.1);
    const snapshot = JSON.parse(JSON.stringify(character.snapshot()));
    const rest = () => [{}, { dash: true }].map((input) => hold(character, input, 0.5).position.z);
    const first = rest();
    character.restore(snapshot);
    expect(rest()).toEqual(first);
    expect(first[1]).toBeCloseTo(6, 9);
  });

  test('has the wall that it dashes into foreseen', () => {
    const run = new Rehearsal({ moves: [dash], level: { boxes: [FLOOR, box([-3, 3], [0, 3], [1.5, 2])] } });
    const wall = run.hitWall({ dash: true });
    assertCameTrue(wall);
    expect(wall.predicted.time).toBeCloseTo(1.2 / 8, 6);
  });

  test('can shrink the capsule, which grows back only where there is room', () => {
    const tunnel = [box([-3, 3], [1.2, 2], [2, 6])];
    expect(hold(hero([crouch], tunnel), FORWARD, 2).position.z).toBeLessThan(2);
    const character = hero([crouch], tunnel);
    hold(character, { ...FORWARD, duck: true }, 0.8);
    expect(hold(character, {}, 1).position.toArray()).toEqual([
      0,
      expect.closeTo(0, 9),
      expect.closeTo(4, 0),
    ]);
    expect(character.simulation.capsule.height).toBe(1);
    expect(hold(character, FORWARD, 2).position.z).toBeGreaterThan(8);
    expect(character.simulation.capsule.height).toBe(character.settings.movement.height);
  });

  test('can slow the walk, and its stop is foreseen', () => {
    const sneak = defineMove({
      name: 'sneak',
      update(context) {
        context.speedScale = 0.3;
      },
    });
    const run = new Rehearsal({ moves: [sneak] }).hold(FORWARD, 1);
    expect(run.signals.velocity.z).toBeCloseTo(1.5, 9);
    assertCameTrue(run.stop());
  });

  test('that carries the body up off the ground puts it in the air, with its landing foreseen', () => {
    const lift = defineMove({
      name: 'lift',
      state: { time: 0 },
      drives: 'position',
      canStart: (_, { time }) => time < 1,
      step({ body, dt }, state) {
        state.time += dt;
        body.position.y += 2 * dt;
      },
    });
    const run = new Rehearsal({ moves: [lift] }).hold({}, 0.5);
    expect(run.signals.mode).toBe('air');
    assertCameTrue(run.land());
  });

  test('can swallow the jump', () => {
    const rooted = defineMove({ name: 'rooted', update: ({ consume }) => void consume('jump') });
    expect([[], [rooted]].map((moves) => hold(hero(moves), { jump: true }, 0.2).mode)).toEqual([
      'air',
      'ground',
    ]);
  });

  test('can set the position and the yaw outright, through a wall', () => {
    const ghost = defineMove({
      name: 'ghost',
      drives: 'position',
      canStart: () => true,
      step({ body, dt, face }) {
        body.position.z += 3 * dt;
        face(1);
      },
    });
    const { position, velocity, facing } = hold(hero([ghost], [box([-3, 3], [0, 3], [1, 2])]), {}, 2);
    expect([position.z, velocity.z, facing]).toEqual([6, 3, 1].map((value) => expect.closeTo(value, 3)));
  });

  test('is ended by a teleport', () => {
    const character = hero([dash]);
    hold(character, { dash: true }, 0.1);
    character.teleport([5, 0, 5]);
    expect(hold(character, { dash: true }, 0.5).position.toArray()).toEqual([5, 0, 5]);
  });

  test('is given way to by a later one', () => {
    const always = (name) => defineMove({ name, canStart: () => true, step() {} });
    expect(hold(hero([always('first'), always('second')]), {}, 0.1).customMode).toBe('first');
  });

  test.each([
    [[{ canStart: () => true, step() {} }], /moves\[0\]: expected a move with a name/],
    [[{ name: 'a', step() {} }], /move "a": expected canStart and step/],
    [[{ ...dash, name: 'walking' }], /one of Forestep's own/],
    [[dash, dash], /another move has the same name/],
    [[{ ...dash, inputs: { dash: 'buton' } }], /inputs\.dash: unknown kind "buton".*button/],
    [[{ ...dash, inputs: { jump: 'axis' } }], /inputs\.jump: it is already a "button"/],
    [[{ ...dash, state: { seen: new Map() } }], /state\.seen: expected a number/],
  ])('is refused with its cause: %#', (moves, message) => {
    expect(() => hero(moves)).toThrow(message);
  });

  test('that sets a NaN is named, and leaves the body where it was', () => {
    const broken = defineMove({
      name: 'broken',
      canStart: ({ input }) => input.sprint,
      step: ({ body }) => void body.velocity.setX(0 / 0),
    });
    const character = hero([broken]);
    expect(() => character.update(TICK, { sprint: true })).toThrow(
      'move "broken" set a velocity that is not finite',
    );
    expect(hold(character, FORWARD, 1).position.z).toBeGreaterThan(3);
  });
});

describe('the capsule and the teleport', () => {
  test('made taller under a low ceiling, it stays on the floor, and grows once it is out', () => {
    const character = hero([], [box([-3, 3], [1.2, 1.5], [-3, 3])], {
      preset: { movement: { height: 1.1 } },
    });
    character.configure({ movement: { height: 1.75 } });
    expect(hold(character, {}, 0.5).position.y).toBeCloseTo(0, 9);
    expect(hold(character, FORWARD, 2).position.y).toBeCloseTo(0, 9);
    expect(hold(character, { move: [0, -1] }, 4).position.z).toBeGreaterThan(3);
  });

  test.each([
    ['between two ticks', (character) => character.update(0, { jump: true }), {}],
    ['and still held', (character) => character.update(0, { jump: true }), { jump: true }],
    ['in the air', (character) => character.teleport([0, 9, 0]) ?? hold(character, { jump: true }, TICK), {}],
  ])('a jump pressed %s before a teleport is not made on arrival', (_, press, after) => {
    const character = hero([]);
    press(character);
    character.teleport([5, 0, 5]);
    expect(hold(character, after, 0.1).mode).toBe('ground');
  });
});

describe('a change of the level', () => {
  function fallBesidePlatform(x) {
    let steps = 0;
    const counter = defineMove({ name: 'counter', update: () => void steps++ });
    const world = new MeshWorld(new Mesh(new BoxGeometry(400, 1, 400)).translateY(-0.5));
    const platform = new Mesh(new BoxGeometry(2, 0.2, 2)).translateX(x).translateY(1);
    world.addPlatform(platform);
    const character = new Character({ world, moves: [counter], position: [0, 12, 0] });
    for (let tick = 0; tick < 60; tick++) {
      platform.position.add(new Vector3(0, 1e-4 * tick, 0));
      world.update(TICK);
      character.update(TICK);
      void character.signals.landing;
    }
    return steps;
  }

  test('voids the predictions near it, and none far away', () => {
    expect(fallBesidePlatform(0)).toBeGreaterThan(5000);
    expect(fallBesidePlatform(100)).toBeLessThan(500);
  });
});
