import { readFile } from 'node:fs/promises';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { BlendSetDraft } from '../../src/animation/blend-set/draft.ts';
import { loadClipFile } from '../../src/formats/clip-file.ts';
import { loadBlendSet } from '../../src/index.ts';
import { bodyLean } from '../support/posture.js';
import { sample } from '../support/samples.js';
import { between, degrees, dressed, largest, mean, play, steer } from '../support/scenes.js';

const read = readFile;
const M2M = 'clips/m2m_human-base-animations.glb';
const { avatar, clips: ours } = await dressed();
const playing = (take, clips) => play(take, { avatar, clips, joints: true, hz: 60 });
const ourFile = (name) => new URL(`../../clips/${name}.vrma`, import.meta.url);
const open = (content, files) =>
  loadBlendSet(Buffer.from(JSON.stringify({ format: 'forestep-blend-set', version: 1, ...content })), {
    read,
    files,
    name: 'pack.json',
  });
const namesIn = (set, space) => set.layout[space].map(({ clip }) => clip);

async function guessed(context, ...files) {
  const draft = new BlendSetDraft(ours);
  for (const file of files)
    draft.addFiles(new Map([[file, await loadClipFile(sample(context, file), { read })]]));
  return draft;
}

test("our stop and lean leave a pack's arms as its own gaits have them", async (context) => {
  const { set } = await guessed(context, M2M);
  const elbowsOf = (input, animation) =>
    between(playing({ duration: 3, input, preset: { animation } }, set), 2.15, 2.6).map(({ joints }) => {
      const [upper, lower, hand] = ['UpperArm', 'LowerArm', 'Hand'].map(
        (bone) => new Vector3(...joints[`right${bone}`]),
      );
      return degrees(hand.sub(lower).angleTo(lower.sub(upper)));
    });
  const apart = (one, other) => largest(one.map((angle, i) => angle - other[i]));
  const turn = steer(3, (t) => 90 * t);
  expect(apart(elbowsOf(turn, {}), elbowsOf(turn, { lean: 0 }))).toBeLessThan(0.01);
  const stop = [
    { t: 0, move: [0, 1] },
    { t: 2, move: [0, 0] },
  ];
  expect(playing({ duration: 2.3, input: stop }, set).at(-1).blend.stop).toBeDefined();
  expect(apart(elbowsOf(stop, {}), elbowsOf(stop, { distanceMatching: false }))).toBeLessThan(3);
});

test('a stored pack of version 1, with every key that may be left out, opens', async () => {
  const set = await loadBlendSet(new URL('../package/stored/blend-set-1-pack.json', import.meta.url), {
    read,
  });
  const gaits = set.layout.locomotion.map(({ clip, at }) => [
    clip,
    Math.round(10 * at[0]) / 10,
    Math.round(at[1]),
  ]);
  expect(gaits).toEqual([
    ['go', 1.4, 0],
    ['left', 1.4, 90],
    ['right', 1.4, -90],
    ['forestep:run', 5, 0],
    ['forestep:idle', 0, 0],
  ]);
  expect(set.motions.get('hop').clip.duration).toBeCloseTo(0.2, 5);
  expect(namesIn(set, 'lean')).toEqual(namesIn(ours, 'lean').map((name) => `forestep:${name}`));
  expect(set.motions.get('wave').clip).toBe(set.sources.ours.motions.get('wave').clip);
});

describe('a pack with only idle, walk, run and jump', () => {
  let pack;
  const packOf = async (context) => {
    const clip = (animation) => ({ file: 'pack.glb', animation });
    const files = { 'pack.glb': await readFile(sample(context, M2M)) };
    pack ??= await open(
      {
        clips: {
          idle: clip('Idle_Loop'),
          walk: clip('Walk_Loop'),
          run: clip('Jog_Fwd_Loop'),
          jump: clip('Jump_Start'),
        },
        spaces: {
          locomotion: { samples: [{ clip: 'idle' }, { clip: 'walk' }, { clip: 'run' }] },
          jump: { samples: [{ clip: 'jump' }] },
        },
      },
      files,
    );
    return pack;
  };

  test('still leans into a turn', async (context) => {
    const frames = between(
      playing({ duration: 4, input: steer(4, (t) => degrees(t)) }, await packOf(context)),
      1.5,
    );
    expect(mean(frames.map(bodyLean)) / frames[0].lean).toBeCloseTo(0.8, 0.5);
  });

  test('still anticipates a landing with our poses, whatever its own clips are called', async (context) => {
    const take = { duration: 1, start: { position: [0, 5.5, 0] } };
    const [theirs, standard] = [await packOf(context), ours].map((set) => playing(take, set).at(-1));
    expect(theirs.landing.time).toBeLessThan(0.1);
    expect(theirs.joints.leftFoot[1]).toBeCloseTo(standard.joints.leftFoot[1], 2);
  });
});

test('clips are guessed from their names and their motion', async (context) => {
  const { set } = await guessed(context, M2M);
  expect(namesIn(set, 'locomotion').sort()).toEqual([
    'Idle_Loop',
    'Jog_Fwd_Loop',
    'Sprint_Loop',
    'Walk_Loop',
  ]);
  const last = ['jump', 'fall', 'land', 'tread', 'swim'].map((space) => namesIn(set, space).at(-1));
  expect(last).toEqual(['Jump_Start', 'Jump_Loop', 'Jump_Land', 'Swim_Idle_Loop', 'Swim_Fwd_Loop']);
  const knight = (await guessed(context, 'avatars/KayKit_Knight.glb')).samples('locomotion');
  const angleOf = (name) => knight.find(({ clip }) => clip === name).at[1];
  expect([angleOf('Walking_Backwards'), Math.sign(angleOf('Running_Strafe_Left'))]).toEqual([180, 1]);
});

test('a whole-body landing gives under the impact, and leaves the idle as it was', async (context) => {
  const frames = playing(
    { duration: 3.5, start: { position: [0, 5, 0] } },
    (await guessed(context, M2M)).set,
  );
  const heights = frames.filter(({ mode }) => mode === 'ground').map(({ joints }) => joints.hips[1]);
  expect(Math.min(...heights)).toBeLessThan(0.75);
  expect(heights.at(-1)).toBeGreaterThan(0.9);
});

test.for([0, 1])("another's swim floats as ours does, with the stick at %d", async (stick, context) => {
  const level = {
    boxes: [{ center: [0, -9, 0], size: [99, 1, 99] }],
    water: [{ center: [0, -4, 0], size: [99, 8, 99] }],
  };
  const take = { duration: 6, level, start: { position: [0, -1.3, 0] }, input: [{ t: 0, move: [0, stick] }] };
  const neck = (set) => mean(between(playing(take, set), 3).map(({ joints }) => joints.neck[1]));
  expect(Math.abs(neck((await guessed(context, M2M)).set) - neck(ours))).toBeLessThan(0.06);
});

test('gaits of performers of different size sit on one scale, and are saved on their own', async (context) => {
  const draft = await guessed(context, 'mocap/16_15.bvh', 'avatars/KayKit_Knight.glb');
  const { motions } = draft.set.spaces.locomotion;
  expect(largest(motions.map(({ clip }) => clip.legLength - 0.84))).toBeLessThan(1e-5);
  draft.setSamples('locomotion', draft.samples('locomotion'));
  const saved = JSON.parse(draft.format()).spaces.locomotion.samples.find(({ clip }) => clip === 'Running_A');
  const { at } = draft.samples('locomotion').find(({ clip }) => clip === 'Running_A');
  expect(saved.at[0] / at[0]).toBeCloseTo(0.377 / 0.84, 2);
});

test('a recorded stop gives its distance from its root motion, and then plays in place', async (context) => {
  const files = { 'stop.bvh': await readFile(sample(context, 'mocap/16_08.bvh')) };
  const { spaces } = await open(
    { clips: { halt: { file: 'stop.bvh' } }, spaces: { stop: { samples: [{ clip: 'halt' }] } } },
    files,
  );
  const [{ distance, arrival, clip }] = spaces.stop.motions;
  const rows = files['stop.bvh']
    .toString()
    .split(/Frame Time.*/)[1]
    .trim()
    .split('\n');
  const [from, to] = [rows[1], rows.at(-1)].map((row) => row.trim().split(/\s+/).map(Number));
  // This performer's thigh and shin are 14.82 of the file's units, and the set's are 0.84 m.
  expect(distance).toBeCloseTo((Math.hypot(to[0] - from[0], to[2] - from[2]) * 0.84) / 14.82, 1);
  expect(arrival).toBeLessThan(clip.duration);
  expect(largest(clip.hips.filter((_, i) => i % 3 !== 1))).toBeLessThan(0.01);
});

describe('a draft', () => {
  const drafted = async () => {
    const files = Object.fromEntries(
      await Promise.all(
        ['walk-left-90', 'walk', 'jump', 'wave'].map(async (name) => [
          `${name}.vrma`,
          await readFile(ourFile(name)),
        ]),
      ),
    );
    const draft = new BlendSetDraft(ours);
    draft.addFiles(
      new Map(
        await Promise.all(
          Object.entries(files).map(async ([name, bytes]) => [name, await loadClipFile(bytes)]),
        ),
      ),
    );
    return { draft, files };
  };

  test('mirrors a strafe that has only one side', async () => {
    const { draft } = await drafted();
    expect(draft.samples('locomotion').find(({ clip }) => clip === 'walk-left-90 mirrored').at[1]).toBe(-90);
  });

  test('that is edited and saved plays as the file then does', async () => {
    const { draft, files } = await drafted();
    draft.setSamples('locomotion', [
      ...draft.samples('locomotion').slice(1),
      { clip: 'forestep:run', at: [4, 0] },
    ]);
    draft.setSamples('brace', [{ clip: 'wave', at: [0] }]);
    draft.setSamples(
      'lean',
      draft.samples('lean').map(({ clip, at }) => ({ clip, at: at.map((value) => 2 * value) })),
    );
    const take = { duration: 2, input: [...steer(1, (t) => degrees(t)), { t: 1, jump: true }] };
    const reopened = await loadBlendSet(Buffer.from(draft.format()), { read, files });
    expect(playing(take, reopened)).toEqual(playing(take, draft.set));
    expect(playing(take, reopened)[50].joints).not.toEqual(playing(take, ours)[50].joints);
  });

  test('is unchanged by a bad edit', async () => {
    const { draft } = await drafted();
    const [before, first] = [draft.format(), draft.samples('lean')[0]];
    expect(() => draft.setSamples('lean', [first, first])).toThrow(
      'spaces.lean: samples[1]: in the same place',
    );
    expect(draft.format()).toBe(before);
  });
});

test('a file that did not come with a dropped set is named', async () => {
  await expect(open({ clips: { go: { file: 'go.fbx' } } })).rejects.toThrow(
    'pack.json: go.fbx: is missing; open it together',
  );
});
