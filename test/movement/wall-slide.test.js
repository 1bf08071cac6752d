import { readFile } from 'node:fs/promises';
import { beforeAll, expect, test } from 'vitest';
import wallSlide from '../../examples/wall-slide.ts';
import { bakeTake, Character, loadBlendSet, loadCharacter, parseTake, playTake } from '../../src/index.ts';
import { MoveSet } from '../../src/movement/move-set.ts';
import { frameOf } from '../../src/take/frame.ts';
import { Playback } from '../../src/take/playback.ts';
import { Recorder } from '../../src/take/recorder.ts';
import { formatTake } from '../../src/take/take.ts';
import { assertCameTrue, Rehearsal } from '../../src/testing/index.ts';
import { between, distance, dressed, TICK, worldOf } from '../support/scenes.js';
import { WALL_SLIDE_TAKE as take } from '../support/wall-slide.js';

const moves = [wallSlide];
const { level } = take;
const { position } = take.start;
let worn;
beforeAll(async () => {
  worn = { ...(await dressed()), clips: await loadBlendSet(undefined, { read: readFile, moves }), moves };
});

test('it is one file of under 100 lines that imports only forestep', async () => {
  const text = await readFile(new URL('../../examples/wall-slide.ts', import.meta.url), 'utf8');
  expect(text.split('\n').length).toBeLessThan(100);
  expect([...text.matchAll(/from '(.*)'/g)].map(([, name]) => name)).toEqual(['forestep']);
});

test('its landing is foreseen exactly, from before it has begun, and is later than a fall', () => {
  const land = (input) => new Rehearsal({ level, position, moves }).hold({ move: [0, 1] }, 0.1).land(input);
  const [slide, fall] = [land({ move: [0, 1], cling: true }), land({ move: [0, 1] })];
  assertCameTrue(slide, { distance: 1e-9 });
  expect(slide.actual.time).toBeGreaterThan(fall.actual.time + 1);
});

test('a jump kicks off the wall, and that landing is foreseen too', () => {
  const run = new Rehearsal({ level, position, moves })
    .hold({ move: [0, 1], cling: true }, 1)
    .hold({ cling: true }, 0.1);
  expect(run.signals.customMode).toBe('wall slide');
  const landing = run.jump().land();
  assertCameTrue(landing, { distance: 1e-9 });
  expect(landing.actual.point.z).toBeLessThan(-3);
});

test('its clip puts a hand high on the wall, which a fall does not', () => {
  const handOf = (input) => {
    const { joints, position } = playTake({ ...take, input }, worn)[60];
    return { up: joints.leftHand[1] - position[1], gap: 1 - joints.leftHand[2] };
  };
  const slide = handOf(take.input);
  expect(slide.up).toBeGreaterThan(1.5);
  expect(slide.gap).toBeCloseTo(0.04, 1);
  expect(handOf([{ t: 0, move: [0, 1] }]).up).toBeLessThan(slide.up - 0.15);
});

test('live play is recorded with its input, and the saved take plays the same', async () => {
  const live = await loadCharacter({ world: worldOf(level), position, moves, read: readFile });
  const recorder = new Recorder({ ...take, input: [] }, 0, new MoveSet({ moves }));
  for (let tick = 0; tick < 180; tick++) {
    const input = { move: [0, 1], cling: tick > 30 && tick < 170 };
    recorder.write(input, tick * TICK, (tick + 1) * TICK);
    live.update(TICK, input);
  }
  const text = formatTake(recorder.take);
  expect(JSON.parse(text)).toMatchObject({
    moves: ['wall slide'],
    input: [{}, { cling: true }, { cling: false }],
  });
  const { joints } = frameOf(0, live, true);
  const last = playTake(text, worn).at(-1);
  for (const [name, joint] of Object.entries(joints))
    expect(distance(joint, last.joints[name])).toBeLessThan(1e-6);
});

test('scrubbing back into the slide gives the same frames again', () => {
  const playback = new Playback(parseTake(take, { moves }), undefined, undefined, { moves });
  playback.setAvatar(worn.avatar, worn.clips);
  playback.playTo(0.8);
  const snapshot = structuredClone(playback.snapshot());
  const rest = () => [1, 1.5, 2, 3].map((t) => playback.playTo(t) ?? frameOf(t, playback.character, true));
  const first = rest();
  playback.restore(snapshot);
  expect(rest()).toEqual(first);
  expect(first.map(({ customMode }) => customMode)).toEqual([
    'wall slide',
    'wall slide',
    'wall slide',
    undefined,
  ]);
});

test('its take is refused without it, by its name; and a blend set without its clip is too', async () => {
  expect(() => playTake(take)).toThrow(
    'moves: it needs the move "wall slide", from --moves or the moves option',
  );
  const { avatar, clips } = await dressed();
  expect(() => new Character({ world: worldOf(level), moves }).setAvatar(avatar, clips)).toThrow(
    /lacks its clip "wall-slide"; give loadBlendSet the moves/,
  );
});

test('it is baked', async () => {
  const bake = (input) =>
    bakeTake({ ...take, input }, { ...worn, joints: undefined, format: 'vrma', inPlace: true });
  const files = { 'slide.vrma': await bake(take.input) };
  const set = { format: 'forestep-blend-set', version: 1, clips: { slide: { file: 'slide.vrma' } } };
  const clips = await loadBlendSet(Buffer.from(JSON.stringify(set)), { read: readFile, files });
  const replay = { format: take.format, version: 1, duration: 1.5, input: [{ t: 0, play: 'slide' }] };
  const [{ joints }] = between(playTake(replay, { avatar: worn.avatar, clips, joints: true }), 1.4);
  expect(joints.leftHand[1] - joints.rightHand[1]).toBeGreaterThan(0.25);
});
