import { readFile } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import { Database, ENTRY } from '../../../src/animation/matching/database.ts';
import { formatDatabase, parseDatabase } from '../../../src/animation/matching/database-file.ts';
import { RootPath } from '../../../src/animation/matching/features.ts';
import { fitMovement } from '../../../src/animation/matching/fitted-movement.ts';
import { gather } from '../../../src/animation/matching/gather.ts';
import { parseRecipe } from '../../../src/animation/matching/recipe.ts';
import { loadClipFile } from '../../../src/formats/clip-file.ts';
import { InputError } from '../../../src/index.ts';
import { sample } from '../../support/samples.js';
import { between, degrees, dressed, FORWARD } from '../../support/scenes.js';
import { gatherTexts, setOf, walkBvh } from './recordings.js';
import { watch } from './watch.js';

const walk = (options, entry) => ({ file: 'walk.bvh', text: walkBvh(options), loop: false, ...entry });
const databaseFrom = async (...clips) => new Database((await gatherTexts(clips)).clipRanges);
const spans = (clipRanges) => clipRanges.map(({ from, frames }) => [from, from + (frames - 1) / 60]);
const covers = (clipRanges, time) =>
  spans(clipRanges).some(([from, to]) => time >= from - 1e-6 && time <= to + 1e-6);

describe('a recording', () => {
  test('gives its speed, its turn and its footfalls; its mirror image turns the other way on the other foot', async () => {
    const { ranges } = await databaseFrom(walk({ turn: 30 }));
    expect(ranges.map((range) => range.speed(90))).toEqual([expect.closeTo(1.2, 1), expect.closeTo(1.2, 1)]);
    expect(ranges.map((range) => degrees(range.turn[90]))).toEqual([
      expect.closeTo(30, 0),
      expect.closeTo(-30, 0),
    ]);
    // At 1.3 s the left foot is in the middle of its stance, and the right comes down in 0.2 s.
    expect([0, 1].map((foot) => ranges.map((range) => range.isDown(78, foot)))).toEqual([
      [true, false],
      [false, true],
    ]);
    expect(Math.abs(ranges[0].timeToContact[2 * 78 + 1] - 0.2)).toBeLessThan(0.05);
  });

  test('that is short has a path ahead of its last frames, and may be switched to until 0.1 s from its end', async () => {
    const { ranges, tree } = await databaseFrom(walk({ seconds: 0.8 }));
    const ahead = new Float64Array(3);
    new RootPath(ranges[0]).offsetAhead(ranges[0].frames - 1, 60, ahead);
    expect(ahead[1]).toBeCloseTo(1.2, 1);
    const open = Array.from({ length: 49 }, (_, frame) =>
      Boolean(tree.masks[tree.slotOf[frame]] & ENTRY.ground),
    );
    expect(open.lastIndexOf(true)).toBe(42);
    expect(open.indexOf(false)).toBe(43);
  });

  test('loses its T-poses and glitches, and keeps all the rest', async () => {
    const edit = (row, frame) => {
      if (frame === 0 || (frame >= 200 && frame < 205)) row.fill(0, 3);
      if (frame >= 60) row[0] += 0.5;
      if (frame === 130) row[44] += 120;
    };
    const { clipRanges, leftOut } = await gatherTexts([walk({ seconds: 4, edit })]);
    expect(leftOut.map(({ cause }) => cause)).toEqual([
      'a T-pose',
      expect.stringMatching(/hips jump 5\d cm/),
      expect.stringMatching(/left hand jumps/),
      'a T-pose',
    ]);
    // Times count from the frame after the first T-pose.
    for (const frame of [59, 129, 199, 203]) expect(covers(clipRanges, frame / 60)).toBe(false);
    expect(clipRanges.reduce((sum, { frames }) => sum + frames, 0)).toBeGreaterThan(215);
  });

  test('that its recipe vouches for keeps its snaps', async () => {
    const edit = (row, frame) => frame === 90 && row.splice(1, 1, 0.7);
    const lost = async (clean) => (await gatherTexts([walk({ edit }, { clean })])).leftOut.length;
    expect([await lost(undefined), await lost(true)]).toEqual([1, 0]);
  });

  test('that is clean loses nothing', async () => {
    const { clipRanges, leftOut } = await gatherTexts([walk()]);
    expect([spans(clipRanges), leftOut]).toEqual([[[0, 3]], []]);
  });

  test('leaves out ranges and tags as its recipe says', async () => {
    const entry = { leaveOut: [[0.5, 1]], tags: [{ name: 'stumble', range: [2, 2.4] }] };
    const { clipRanges } = await gatherTexts([walk({}, entry)], { leaveOut: ['stumble'] });
    expect([0.3, 0.7, 1.5, 2.2, 2.8].map((time) => covers(clipRanges, time))).toEqual([
      true,
      false,
      true,
      false,
      true,
    ]);
    const file = { format: 'forestep-database-recipe', version: 1, clips: [{ file: 'a.bvh', ...entry }] };
    expect(() => parseRecipe({ ...file, leaveOut: ['stumbel'] })).toThrow('did you mean "stumble"');
    await expect(gatherTexts([walk({}, { leaveOut: [[9, 10]] })])).rejects.toThrow(
      /^walk.bvh: .* lasts only 3.00 s/,
    );
    await expect(gatherTexts([walk({}, { leaveOut: [[0, 3]] })])).rejects.toThrow('would be empty');
  });

  test('in place is found to loop, and travels as fast as its feet say', async () => {
    const open = ({ file }) =>
      loadClipFile(new URL(`../../../clips/${file}`, import.meta.url), { read: readFile });
    const { ranges } = new Database(
      (await gather({ clips: [{ file: 'jog.vrma' }], mirror: false }, { open })).clipRanges,
    );
    expect(ranges.map(({ data }) => data.loop)).toEqual([true]);
    expect(Math.abs(ranges[0].speed(0) - 3)).toBeLessThan(0.15);
  });
});

test("a game's bounding run is a gait, and no string of jumps", async (context) => {
  const file = await loadClipFile(sample(context, 'clips/m2m_human-base-animations.glb'), { read: readFile });
  const clips = ['Jog_Fwd_Loop', 'Sprint_Loop'].map((animation) => ({ file: 'pack.glb', animation }));
  const { coverage } = new Database((await gather({ clips }, { open: async () => file })).clipRanges);
  expect(coverage.flight).toBe(0);
  expect(Math.min(...coverage.paces)).toBeGreaterThan(3);
  expect(coverage.fastest[0]).toBeGreaterThan(1.2 * Math.min(...coverage.paces));
});

test('tags say which frames a character may play, and outlast a teleport', async () => {
  const slow = { file: 'slow.bvh', text: walkBvh({ speed: () => 0.7 }), tags: ['tired'] };
  const clips = await setOf((await gatherTexts([walk(), slow])).clipRanges, readFile);
  const take = { duration: 6, input: [{ t: 0, move: [0, 0.24] }] };
  const frames = watch(take, { ...(await dressed()), clips }, (character, t) => {
    if (t === 2) character.matchTags({ only: ['tired'] });
    if (t === 3) character.teleport([0, 0, 0], 0, [0, 0, 1.2]);
    if (t === 4) character.matchTags({ without: ['tired'] });
    if (t === 5) expect(() => character.matchTags({ only: ['tird'] })).toThrow('did you mean "tired"');
  });
  const played = (from, to) => [...new Set(between(frames, from, to).map(({ clip }) => clip))];
  expect([played(1, 1.9), played(2.05, 3.9), played(4.05, 6)]).toEqual([['walk'], ['slow'], ['walk']]);
});

test('a run that the data lacks is handed to the blend spaces, unless the settings forbid that', async () => {
  const options = {
    ...(await dressed()),
    clips: await setOf((await gatherTexts([walk()])).clipRanges, readFile),
  };
  const take = { duration: 1.5, input: [{ t: 0, ...FORWARD }] };
  expect(watch(take, options).at(-1)).toMatchObject({ clip: null, blend: { locomotion: expect.any(Array) } });
  const preset = { animation: { animator: 'matching', matching: { handOver: false } } };
  expect(watch(take, { ...options, preset }).at(-1).clip).toBe('walk');
});

test("the report says what the data doesn't cover", async () => {
  const { clipRanges } = await gatherTexts([walk(), walk({ turn: 60 })], { mirror: false });
  expect(new Database(clipRanges).coverage.gaps(5)).toEqual(
    expect.arrayContaining([
      'no left turns above 1.2 m/s',
      'no right turns',
      'no stops',
      'no forward travel above 1.2 m/s',
    ]),
  );
  const mirrored = new Database(clipRanges.map((range) => ({ ...range, mirror: true })));
  expect(mirrored.coverage.gaps(1.2).join()).not.toMatch(/(left|right) turns|travel above/);
});

test('fitted movement has the speed, the start and the stop that the actor had, at the size of the avatar', async () => {
  const speed = (t) => Math.max(0, Math.min(1.2, 1 * (t - 0.5), 1.5 * (5 - t)));
  const database = await databaseFrom(walk({ seconds: 6, speed }));
  const { runSpeed, acceleration, braking } = fitMovement(database);
  expect(runSpeed).toBeCloseTo(1.2, 1);
  expect(Math.abs(acceleration - 1)).toBeLessThan(0.15);
  expect(Math.abs(braking / 1.5 - 1)).toBeLessThan(0.2);
  expect(fitMovement(database, 0.425).runSpeed).toBeCloseTo(0.6, 1);
});

describe('a database file', async () => {
  const { clipRanges } = await gatherTexts([walk({}, { tags: ['plain'] })]);
  const bytes = formatDatabase(clipRanges);
  const withHeader = (edit) => {
    const length = new DataView(bytes.buffer).getUint32(4, true);
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(8, 8 + length)));
    edit(header);
    const text = Buffer.from(JSON.stringify(header));
    return Buffer.concat([
      bytes.subarray(0, 4),
      Buffer.from(Uint32Array.of(text.length).buffer),
      text,
      bytes.subarray(8 + length),
    ]);
  };

  test('holds every frame as it was', () => {
    expect(parseDatabase(bytes).clipRanges).toEqual(clipRanges);
  });

  test.for([
    ['empty', new Uint8Array(), 'it is empty'],
    ['without ranges', formatDatabase([]), 'it is empty'],
    ['something else', Buffer.from(walkBvh()), 'not a Forestep database'],
    [
      'from a later version',
      withHeader((header) => Object.assign(header, { version: 2 })),
      'needs a newer Forestep',
    ],
    ['of other bones', withHeader(({ bones }) => bones.splice(1, 1, 'tail')), 'bones: unknown bone "tail"'],
    ['at another rate', withHeader((header) => Object.assign(header, { rate: 30 })), 'rate: expected 60'],
    [
      'of fewer frames than it holds',
      withHeader((header) => header.reels[0].frames--),
      "header doesn't match",
    ],
    [
      'of endless frames',
      withHeader((header) => Object.assign(header.reels[0], { frames: 1e12 })),
      'over 1000000',
    ],
    ['zeroed at the end', bytes.slice().fill(0, -500), 'frames of "walk" are damaged'],
  ])('that is %s gets a clear error', ([, content, message]) => {
    expect(() => parseDatabase(content)).toThrow(InputError);
    expect(() => parseDatabase(content)).toThrow(message);
  });

  test('that is cut off anywhere says so', () => {
    for (const length of [1, 3, 4, 7, 8, 100, 2000, bytes.length >> 1, bytes.length - 1])
      expect(() => parseDatabase(bytes.subarray(0, length))).toThrow(`it is cut off: it has ${length} bytes`);
  });
});
