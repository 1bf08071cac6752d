import { readFile } from 'node:fs/promises';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Ducking } from '../../src/animation/stages/ducking.ts';
import { Character, defineMove, Figure, loadBlendSet, Tracker } from '../../src/index.ts';
import { skinOf } from '../../src/rig/sole.ts';
import { actor, jointOf, run } from '../support/actors.js';
import { figure } from '../support/figure.js';
import { glitchesIn } from '../support/glitches.js';
import { sample } from '../support/samples.js';
import { between, box, dressed, FLOOR, FORWARD, play, toward, worldOf } from '../support/scenes.js';
import { withoutStage } from '../support/without-stage.js';

const CEILING = 1.3;
const TUNNEL = [FLOOR, box([-5, 5], [CEILING, 2], [2, 6])];
const CREEP = { move: [0, 1], crouch: true };
const speedOf = ({ velocity }) => Math.hypot(velocity[0], velocity[2]);

/** The points of the head's skin, as it is posed. */
function headOf({ avatar, object }) {
  object.updateMatrixWorld(true);
  return skinOf(avatar.scene, avatar.bone('head'));
}
const topOf = (points) => points.reduce((top, { y }) => Math.max(top, y), 0);

test('a crouch has its own speed, sprinting or not, and its stop is foreseen', () => {
  const input = [
    { t: 0, ...CREEP },
    { t: 1, sprint: true },
    { t: 2, move: [0, 0] },
  ];
  const frames = play({ duration: 3, input });
  for (const frame of between(frames, 0.2, 1.99))
    expect([frame.stance, speedOf(frame)]).toEqual(['crouch', expect.closeTo(1.5, 9)]);
  expect(frames[240].stop.point[2]).toBeCloseTo(frames.at(-1).position[2], 9);
});

test('only a crouch fits under a low ceiling, where it stays down until all of it is clear', () => {
  const through = (input) => play({ duration: 6, level: { boxes: TUNNEL }, input });
  expect(through([{ t: 0, ...FORWARD }]).at(-1).position[2]).toBeLessThan(2);
  const frames = through([
    { t: 0, ...CREEP },
    { t: 2, crouch: false },
  ]);
  const stood = frames.find(({ t, stance }) => t > 0.1 && stance === 'stand');
  expect(stood.position[2]).toBeGreaterThan(6.28);
  expect(stood.position[2]).toBeLessThan(6.33);
  expect(Math.max(...between(frames, 2, stood.t).map(speedOf))).toBeCloseTo(1.5, 9);
  expect(speedOf(frames.at(-1))).toBeCloseTo(5, 9);
});

test.for([
  [null, 0],
  [null, 180],
  [null, 90],
  ['avatars/human_male.vrm', 0],
  ['avatars/Crimsom.vrm', 0],
  ['avatars/m2m_human-female.glb', 0],
])(
  'released under a 1.3 m ceiling, %s facing %d° keeps its head clear and rises as that ends',
  async ([file, face], context) => {
    const hero = await actor({ boxes: TUNNEL, avatar: file ? sample(context, file) : undefined });
    const input = { ...FORWARD, face: (face * Math.PI) / 180 };
    const standing = jointOf(hero, 'head').y;
    run(hero, 2, { ...input, crouch: true });
    const low = jointOf(hero, 'head').y;
    const read = () => {
      const under = topOf(headOf(hero).filter(({ z }) => z > 2 && z < 6));
      return { under, stance: hero.signals.stance, height: jointOf(hero, 'head').y };
    };
    const frames = run(hero, 3.2, input, read, 30);
    expect(figure('crown under a ceiling', Math.max(...frames.map(({ under }) => under)))).toBeLessThan(
      CEILING,
    );
    const risen = ({ height }) => (height - low) / (standing - low);
    if (face === 0) expect(risen(frames.find(({ stance }) => stance === 'stand'))).toBeGreaterThan(0.5);
    expect(risen(frames.at(-1))).toBeGreaterThan(0.8);
  },
);

test('the head stays inside the capsule in every direction, through turns, a jump and a gesture', async () => {
  const { avatar, clips } = await dressed();
  const worst = () => {
    const hero = new Character({ world: worldOf({ boxes: [FLOOR] }) });
    hero.setAvatar(avatar, clips);
    run(hero, 1, { crouch: true });
    hero.play('wave');
    const frames = [0, 90, 225, 180, 45].flatMap((yaw) =>
      run(
        hero,
        0.8,
        { crouch: true, move: toward(yaw), face: yaw === 45 ? null : 0, jump: yaw === 180, stance: 'sword' },
        () => {
          const { position } = hero.signals;
          return [topOf(headOf(hero)) - position.y, jointOf(hero, 'head').sub(position).setY(0).length()];
        },
        15,
      ),
    );
    return [0, 1].map((i) => Math.max(...frames.map((frame) => frame[i])));
  };
  const [top, out] = worst();
  expect(top).toBeLessThan(1.2);
  expect(out).toBeLessThan(0.3);
  expect(withoutStage(Ducking, worst)[0]).toBeGreaterThan(1.2);
});

test.for([0, 45, 90, 135, 180, -90])('creeping at %d° from the facing has no glitch', async (yaw) => {
  const input = [
    { t: 0, crouch: true, face: 0 },
    { t: 0.6, move: toward(yaw) },
    { t: 3, move: [0, 0] },
  ];
  expect(glitchesIn({ duration: 4, input }, await dressed())).toEqual([]);
});

test.for(['blend', 'matching'])(
  'crouching on the spot moves no foot, under the %s animator',
  async (animator) => {
    const hero = await actor({ preset: { animation: { animator } } });
    const toes = () => ['leftToes', 'rightToes'].map((toe) => jointOf(hero, toe));
    run(hero, 1);
    const before = toes();
    const drifts = [true, false].flatMap((crouch) =>
      run(hero, 1, { crouch }, () => toes().map((toe, side) => toe.distanceTo(before[side]))),
    );
    expect(Math.max(...drifts.flat())).toBeLessThan(0.01);
  },
);

test('a fast crouch starts, stops and leans by its own clips', async () => {
  const hero = await actor({ preset: { movement: { crouchSpeed: 4 } } });
  run(hero, 1, { crouch: true });
  const read = () => ({ spaces: Object.keys(hero.blendInputs()), hips: jointOf(hero, 'hips').y });
  const frames = [
    [0, 1],
    [1, 0],
    [0, 0],
  ].flatMap((move) => run(hero, 1, { crouch: true, move }, read));
  expect(frames.flatMap(({ spaces }) => spaces)).toEqual(expect.arrayContaining(['start', 'stop', 'lean']));
  expect(Math.max(...frames.map(({ hips }) => hips))).toBeLessThan(0.62);
});

test('a blend set that stands alone, and has no crouch, still ducks', async () => {
  const clips = await loadBlendSet(new URL('../package/stored/blend-set-1.json', import.meta.url), {
    read: readFile,
  });
  const hero = await actor({ clips: { ...clips, stances: [] } });
  run(hero, 2, CREEP);
  expect(topOf(headOf(hero))).toBeLessThan(1.25);
});

test('it stands up out of deep water, and a crouch in the air keeps the speed of a leap', () => {
  const water = [box([-9, 9], [0, 1], [2, 30])];
  expect(
    play({ duration: 3, level: { boxes: [FLOOR], water }, input: [{ t: 0, ...CREEP }] }).at(-1).stance,
  ).toBe('stand');
  const leap = play({
    duration: 1.7,
    input: [
      { t: 0, ...FORWARD },
      { t: 1, jump: true },
      { t: 1.1, crouch: true },
    ],
  }).at(-1);
  expect([leap.mode, leap.stance, speedOf(leap)]).toEqual(['air', 'crouch', expect.closeTo(5, 9)]);
});

test("a game's move can ask for the crouch", () => {
  const cower = defineMove({
    name: 'cower',
    inputs: { afraid: 'hold' },
    update(context) {
      if (context.input.afraid) context.stance = 'crouch';
    },
  });
  const hero = new Character({ world: worldOf({ boxes: TUNNEL }), moves: [cower] });
  run(hero, 2, { ...FORWARD, afraid: true });
  expect([hero.signals.stance, hero.signals.position.z > 2.5]).toEqual(['crouch', true]);
});

test("a figure crouches when its tracker's input does", async () => {
  const { avatar, clips } = await dressed();
  const tracker = new Tracker();
  const body = new Figure(tracker, avatar, clips);
  for (let frame = 0; frame < 60; frame++) {
    tracker.update(1 / 60, { position: new Vector3(), input: { crouch: true } });
    body.update(1 / 60);
  }
  expect([tracker.signals.stance, topOf(headOf(body)) < 1.21]).toEqual(['crouch', true]);
});
