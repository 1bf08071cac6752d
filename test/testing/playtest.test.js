import { BoxGeometry, Group, Mesh } from 'three';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FootPlacement } from '../../src/animation/feet/foot-placement.ts';
import { GroundDebounce } from '../../src/prediction/ground-debounce.ts';
import { playtest } from '../../src/testing/index.ts';
import { glitchesIn } from '../support/glitches.js';
import { box, dressed, FLOOR, play, radians } from '../support/scenes.js';
import { wildLevel } from '../support/wild-levels.js';
import { withoutStage } from '../support/without-stage.js';

const { avatar, clips } = await dressed();
const kindsOf = (glitches) => [...new Set(glitches.map(({ kind }) => kind))];

describe('a pose that is spoiled on purpose is found', () => {
  const STANDING = { duration: 2, level: { boxes: [FLOOR, box([-2, 2], [0, 3], [0.5, 1])] } };
  const spoiled = async (spoil, take = STANDING) =>
    glitchesIn(take, await dressed(), (wearer, time) => time > 0.99 && spoil(wearer, time));
  const ofKind = (glitches, wanted) => glitches.filter(({ kind }) => kind === wanted);

  test('and nothing is where nothing is spoiled', async () => {
    expect(await spoiled(() => {})).toEqual([]);
  });

  test('hips at half their height have sunk, and count once in each half second', async () => {
    const glitches = await spoiled((wearer) => wearer.object.position.setY(-wearer.rig.hips.y / 2));
    expect(ofKind(glitches, 'sink')).toHaveLength(2);
    expect(ofKind(glitches, 'limb')[0]).toMatchObject({ size: expect.closeTo(0.4, 0) });
  });

  test('a torso in a wall is as deep as it was put', async () => {
    let depth = 0;
    const glitches = await spoiled((wearer) => {
      wearer.object.position.z = 0.7;
      wearer.object.updateWorldMatrix(true, true);
      depth = Math.max(
        depth,
        ...['hips', 'head'].map((bone) => wearer.bone(bone).matrixWorld.elements[14] - 0.5),
      );
    });
    expect(Math.max(...ofKind(glitches, 'torso').map(({ size }) => size))).toBeCloseTo(depth, 6);
  });

  test.for([
    ['leftLowerLeg', -40, /left knee is bent/],
    ['rightUpperLeg', -160, /right thigh is within \d+° of the trunk/],
    ['rightUpperLeg', 85, /right thigh is \d+° behind/],
  ])('%s turned by %d° is folded', async ([bone, angle, words]) => {
    const take = { duration: 1.2 };
    const glitches = await spoiled((wearer) => wearer.bone(bone).rotation.set(radians(angle), 0, 0), take);
    expect(ofKind(glitches, 'fold')[0].description).toMatch(words);
  });

  test.for([
    [0.04, []],
    [0.06, [{ kind: 'pop', size: expect.closeTo(0.06, 2), time: expect.closeTo(1, 1) }]],
  ])('a body that jumps aside by %d m', async ([jump, expected]) => {
    expect(ofKind(await spoiled((wearer) => wearer.object.position.setX(jump)), 'pop')).toMatchObject(
      expected,
    );
  });

  test('feet that are carried along slide', async () => {
    const take = { duration: 3, input: [{ t: 0, move: [0, 0.3] }] };
    const glitches = await spoiled((wearer, time) => {
      wearer.object.position.x = 0.5 * (time - 1);
    }, take);
    expect(kindsOf(glitches)).toEqual(['slide']);
  });

  test('a flight of three frames that nobody asked for is a flicker', () => {
    const level = { boxes: [FLOOR, box([-2, 2], [0, 0.012], [-2, 2])] };
    const take = {
      duration: 1.5,
      level,
      start: { position: [0, 0.012, 0] },
      input: [{ t: 0, move: [0, 1] }],
    };
    const lip = { boxes: [box([-2, 2], [-1, 0], [-2, 2]), box([-2, 2], [-1, 0], [3.05, 20])] };
    expect(glitchesIn(take, { avatar, clips })).toEqual([]);
    const over = { ...take, level: lip, start: {}, input: [{ t: 0, move: [0, 1], sprint: true }] };
    expect(ofKind(glitchesIn(over, { avatar, clips }), 'flicker')).toEqual([]);
    const undebounced = vi.spyOn(GroundDebounce.prototype, 'modeOf').mockImplementation(({ mode }) => mode);
    onTestFinished(() => undebounced.mockRestore());
    const frames = play(over, { hz: 60 }).filter(({ mode }) => mode === 'air').length;
    expect(frames).toBeGreaterThan(0);
    expect(ofKind(glitchesIn(over, { avatar, clips }), 'flicker')).toMatchObject([
      { size: expect.closeTo(frames / 60, 6), joint: null },
    ]);
  });
});

describe('a playtest', () => {
  const options = { avatar, clips, level: wildLevel(2), minutes: 0.5, seed: 2 };
  const unplaced = (run) => withoutStage(FootPlacement, run);

  test('starts at the node with the very name, or on the floor of a room, and refuses a level with no meshes', () => {
    const slab = (y) => new Mesh(new BoxGeometry(20, 0.2, 20)).translateX(50).translateY(y - 0.1);
    const named = (name, x) => Object.assign(new Group().translateX(x), { name });
    const startOf = (...nodes) =>
      playtest({ ...options, level: new Group().add(...nodes), minutes: 0.01 }).start;
    expect(startOf(slab(0), slab(4))).toEqual([50, expect.closeTo(0, 5), 0]);
    expect(startOf(slab(0), named('Spawner_Enemy', 45), named('spawn', 55))[0]).toBe(55);
    expect(() => startOf(named('spawn', 0))).toThrow('no meshes');
    expect(() => playtest({ ...options, level: [slab(0)] })).toThrow('one Object3D');
  });

  test('is the same from the same seed, and another from another', () => {
    const [first, again, other] = [2, 2, 3].map((seed) => unplaced(() => playtest({ ...options, seed })));
    expect(again).toEqual(first);
    expect(other.glitches).not.toEqual(first.glitches);
    expect(first.minutes).toBeCloseTo(0.5);
    expect(first.perMinute).toBeCloseTo(2 * Object.values(first.counts).reduce((sum, count) => sum + count));
  });

  test('crouches, plays the clips that are named, and climbs, only when it is asked to', () => {
    const entriesOf = (more) =>
      unplaced(() => playtest({ ...options, ...more })).glitches.flatMap(({ take }) => take.input);
    const busy = entriesOf({ act: ['dodge-roll'], climb: true });
    expect([...new Set(busy.flatMap(({ play }) => play?.clip ?? []))]).toEqual(['dodge-roll']);
    for (const key of ['crouch', 'climb']) expect(busy.some((entry) => entry[key])).toBe(true);
    expect(entriesOf({}).filter(({ crouch, climb, play }) => crouch || climb || play)).toEqual([]);
  });

  test.for([{}, { hz: 144, jitter: 0.4 }])('gives each glitch a take that shows it, with %o', (pace) => {
    unplaced(() => {
      const { glitches } = playtest({ ...options, ...pace, minutes: 0.25 });
      const joints = glitches.filter(({ kind }) => kind !== 'flicker' && kind !== 'slide').slice(-4);
      expect(joints.length).toBeGreaterThan(0);
      for (const { take, time, kind, size } of joints) {
        const seen = glitchesIn(JSON.parse(JSON.stringify(take)), { avatar, clips });
        expect(seen).toContainEqual(expect.objectContaining({ time, kind, size: expect.closeTo(size, 6) }));
      }
    });
  });

  test("plays a game's own meshes, from their spawn node", () => {
    const level = new Group().add(new Mesh(new BoxGeometry(200, 1, 200)), new Group());
    level.position.set(500, 30, 0);
    level.children[1].name = 'PlayerStart';
    level.children[1].position.set(3, 1, 4);
    const { glitches } = unplaced(() => playtest({ ...options, level, minutes: 0.15 }));
    expect(glitches[0].take.start.position).toEqual([503, 30.5, 4].map((axis) => expect.closeTo(axis, 2)));
  });

  test.for([
    [{ minutes: -1 }, 'minutes: expected a number from 0.01 to 600, got -1'],
    [{ seed: 1.5 }, 'seed: expected a whole number'],
    [{ act: ['dodge-rol'] }, 'act: unknown clip "dodge-rol"; did you mean "dodge-roll"?'],
    [{ act: 'dodge-roll' }, 'act: expected true, or a list of clips'],
    [{ avatar: undefined }, 'it needs an avatar and clips'],
    [{ level: 'playgrund' }, 'playground'],
    [{ level: 'playground', position: [9000, 0, 0] }, 'there is no ground under'],
  ])('refuses %o', ([wrong, words]) => {
    expect(() => playtest({ ...options, ...wrong })).toThrow(words);
  });
});
