import fc from 'fast-check';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { formatDatabase, parseDatabase } from '../../src/animation/matching/database-file.ts';
import { databaseOf } from '../../src/animation/matching/database-of.ts';
import { unpackGltf } from '../../src/formats/glb.ts';
import { InputError, parseBoneMap, parsePreset, parseTake, playTake } from '../../src/index.ts';
import { dressed, takeOf } from '../support/scenes.js';
import { runs } from './arbitraries.js';
import {
  BLEND_SET,
  BONE_MAP,
  bvhOf,
  bytesOf,
  CSV,
  editGlb,
  PRESET,
  readAvatar,
  readBlendSet,
  readClip,
  readRecording,
  readTrack,
  TAKE,
} from './files.js';
import { expectFinite } from './numbers.js';

const ODD = [
  null,
  true,
  0,
  -1,
  1,
  2,
  0.5,
  1e-300,
  1e6,
  1e9,
  1e308,
  '',
  'x',
  '__proto__',
  'constructor',
  [],
  [0],
  [0, 0, 0],
  [0, 0, 0, 0],
  {},
  { toString: 0 },
];
const WORDS = [
  '',
  '0',
  '-1',
  '1e-320',
  '1e9',
  '1e308',
  '1e999',
  'NaN',
  '"',
  ',',
  '{',
  '}',
  '\n',
  '\0',
  'JOINT',
];
const SHORT = takeOf({
  duration: 0.6,
  input: [
    { t: 0, move: [0.3, 1] },
    { t: 0.4, jump: true },
  ],
});
const MANNEQUIN = bytesOf('models/mannequin.vrm');
const WALK = bytesOf('clips/walk.vrma');
const draws = fc.noBias(fc.nat());

function pathsIn(data) {
  const keys = typeof data === 'object' && data !== null ? Object.keys(data) : [];
  return keys.flatMap((key) => [[key], ...pathsIn(data[key]).map((path) => [key, ...path])]);
}

const holderOf = (data, path) => path.slice(0, -1).reduce((inner, key) => inner[key], data);

/** The data with one value removed or replaced. Each kind of place is as likely as any, however often it occurs. */
function mutants(data) {
  const kinds = new Map();
  for (const path of pathsIn(data)) {
    const kind = path
      .join('.')
      .replace(/\d+/g, '')
      .replace(/(humanBones\.)\w+/, '$1');
    kinds.set(kind, [...(kinds.get(kind) ?? []), path]);
  }
  const groups = [...kinds.values()];
  return fc.tuple(draws, draws, draws).map(([kind, which, odd]) => {
    const paths = groups[kind % groups.length];
    const path = paths[which % paths.length];
    const value = ODD[odd % (ODD.length + 1)];
    const copy = JSON.parse(JSON.stringify(data));
    holderOf(copy, path)[path.at(-1)] = value;
    return {
      change: `${path.join('.')} = ${JSON.stringify(value)}`,
      make: () => JSON.parse(JSON.stringify(copy)),
    };
  });
}

/** The text with one word replaced, or cut off there. */
function typos(text) {
  const words = text.split(/([\s,]+)/);
  return fc.tuple(draws, draws).map(([at, odd]) => {
    const [i, word] = [at % words.length, WORDS[odd % (WORDS.length + 1)]];
    const make = () => (word === undefined ? words.slice(0, i) : words.with(i, word)).join('');
    return { change: `word ${i}, ${words[i]} = ${word}`, make };
  });
}

/** The bytes with a few of them overwritten, or cut off there. Half of the changes are in the header. */
function damage(bytes) {
  return fc.tuple(draws, draws, fc.constantFrom(0, 0x7f, 0xff, null)).map(([early, at, value]) => {
    const i = at % (early % 2 ? 28 : bytes.length);
    const make = () => (value === null ? bytes.slice(0, i) : bytes.slice().fill(value, i, i + 4));
    return { change: `byte ${i} = ${value}`, make };
  });
}

const inGlb = (bytes) =>
  mutants(unpackGltf(bytes).json).map(({ change, make }) => ({ change, make: () => editGlb(bytes, make) }));

/** Each changed file gives finite results, or a refusal in our own words. All that don't are listed. */
async function fuzz(changes, count, read) {
  const faults = new Set();
  let refused = 0;
  for (const { change, make } of fc.sample(changes, runs(count))) {
    try {
      expectFinite(await read(make()));
    } catch (error) {
      refused++;
      const tripped =
        /Cannot (read|set|convert|destructure)|is not (a function|iterable)|Invalid (typed )?array|call stack/;
      // What three-vrm trips over inside its own extensions is passed on, under the file's name.
      const named =
        error instanceof InputError &&
        (!tripped.test(error.message) || /not a usable glTF/.test(error.message));
      if (!named) faults.add(`${change}: ${error.name}: ${error.message}`);
    }
  }
  expect([...faults]).toEqual([]);
  expect(refused).toBeGreaterThan(0);
}

let worn;
beforeAll(async () => {
  worn = await dressed();
  for (const level of ['warn', 'error']) vi.spyOn(console, level).mockImplementation(() => {});
});
const show = (options) => playTake(SHORT, { ...worn, hz: 10, ...options });
const summed = ({ rotations, hips, duration, legLength }) => [duration, legLength, ...rotations, ...hips];

describe('a file with one thing changed is read, or refused with the cause', () => {
  test('a take', () =>
    fuzz(mutants(TAKE), 200, (data) => {
      const take = parseTake(JSON.stringify(data));
      return playTake({ ...take, duration: Math.min(1, take.duration) }, { ...worn, hz: 10 });
    }));
  test("a take's text", () =>
    fuzz(typos(JSON.stringify(TAKE, null, 1)), 200, (text) => parseTake(text) && null));
  test('a preset', () => fuzz(mutants(PRESET), 100, (data) => show({ preset: parsePreset(data) })));
  test('a bone map', () =>
    fuzz(mutants(BONE_MAP), 40, async (data) =>
      show({ avatar: await readAvatar(MANNEQUIN, parseBoneMap(data)) }),
    ));
  test('a blend set', () =>
    fuzz(mutants(BLEND_SET), 100, async (data) => show({ clips: await readBlendSet(data, worn.clips) })));
  test('a CSV', () => fuzz(typos(CSV), 300, readTrack));
  test('a BVH as a track', () => fuzz(typos(bvhOf()), 300, readRecording));
  test('a BVH as a clip', () =>
    fuzz(typos(bvhOf()), 200, async (text) => summed(await readClip(new TextEncoder().encode(text)))));
  test('a VRMA', () =>
    fuzz(fc.oneof(inGlb(WALK), damage(WALK)), 200, async (bytes) => summed(await readClip(bytes))));
  test('a VRM', () =>
    fuzz(fc.oneof(inGlb(MANNEQUIN), damage(MANNEQUIN)), 60, async (bytes) =>
      show({ avatar: await readAvatar(bytes) }),
    ));
  test('a motion database', () => {
    const bytes = formatDatabase(databaseOf(worn.clips).clipRanges.slice(0, 2));
    const end = 8 + new DataView(bytes.buffer).getUint32(4, true);
    const headers = mutants(JSON.parse(new TextDecoder().decode(bytes.subarray(8, end)))).map(
      ({ change, make }) => ({
        change,
        make: () => {
          const header = Buffer.from(JSON.stringify(make()));
          const length = Buffer.from(Uint32Array.of(header.length).buffer);
          return Buffer.concat([bytes.subarray(0, 4), length, header, bytes.subarray(end)]);
        },
      }),
    );
    return fuzz(fc.oneof(headers, damage(bytes)), 100, (file) =>
      show({
        clips: { ...worn.clips, sources: { ...worn.clips.sources, database: parseDatabase(file) } },
        preset: { animation: { animator: 'matching' } },
      }),
    );
  });
});

test('a clip whose speed would overflow is refused', async () => {
  const clips = { run: { file: 'run.vrma', speed: 1e308 } };
  await expect(readBlendSet({ ...BLEND_SET, clips }, worn.clips)).rejects.toThrow(
    'clips.run.speed: expected',
  );
});

describe('every misspelt key is reported with the right one', () => {
  const NAMES = /^(clips|layers)\.[^.]+$|\.\d+$|^t$|\.(t|at)$/;
  test.each([
    ['a take', TAKE, parseTake],
    ['a preset', PRESET, parsePreset],
    ['a bone map', BONE_MAP, parseBoneMap],
    ['a blend set', BLEND_SET, (data) => readBlendSet(data, worn.clips)],
  ])('in %s', async (_, data, read) => {
    await read(data);
    for (const path of pathsIn(data).filter((keys) => !NAMES.test(keys.join('.')))) {
      const [copy, key] = [JSON.parse(JSON.stringify(data)), path.at(-1)];
      const holder = holderOf(copy, path);
      const typo = key[1] + key[0] + key.slice(2);
      holder[typo] = holder[key];
      delete holder[key];
      await expect(async () => read(copy), path.join('.')).rejects.toThrow(
        `"${typo}"; did you mean "${key}"?`,
      );
    }
  });

  test('and so is a choice', async () => {
    expect(() => parseTake({ ...TAKE, companion: { policy: 'pasage' } })).toThrow(
      'companion.policy: unknown choice "pasage"; did you mean "passage"?',
    );
  });
});
