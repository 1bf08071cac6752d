import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { loadBlendSet } from '../../src/index.ts';
import { between, dressed, largest, play } from '../support/scenes.js';

const LOCATION = new URL('../../clips/blend-set.json', import.meta.url);

/** Loads the default blend set as a user has edited it. */
async function edited(edit) {
  const set = JSON.parse(await readFile(LOCATION, 'utf8'));
  edit(set);
  return loadBlendSet(LOCATION, {
    name: 'mine.json',
    read: async (file) => (file === LOCATION ? Buffer.from(JSON.stringify(set)) : readFile(file)),
  });
}

test('a gait that is given twice the speed takes half the steps', async () => {
  const steps = async (speed) => {
    const clips = await edited((set) => Object.assign(set.clips.run, { speed }));
    const heights = between(
      play({ duration: 11, input: [{ t: 0, move: [0, 1] }] }, { ...(await dressed()), clips }),
      1,
    ).map(({ joints }) => joints.leftFoot[1]);
    return heights.filter((height, i) => height > 0.4 && heights[i - 1] <= 0.4).length;
  };
  expect(Math.abs((await steps(5)) - 2 * (await steps(10)))).toBeLessThanOrEqual(1);
});

test('a set with one sample in every space still gives finite poses', async () => {
  const clips = await edited((set) => {
    for (const space of Object.values(set.spaces)) space.samples.length = 1;
  });
  const input = [
    { t: 0, move: [0, 1] },
    { t: 1, jump: true, move: [1, 0] },
    { t: 2.5, move: [0, 0] },
  ];
  const frames = play({ duration: 4, input }, { ...(await dressed()), clips });
  expect(
    largest(
      frames.flatMap(({ joints, blend }) => [...Object.values(joints), ...Object.values(blend)].flat()),
    ),
  ).toBeLessThan(20);
});

test.each([
  [(set) => Object.assign(set.clips.walk, { file: 'wlak.vrma' }), /^mine.json: wlak.vrma: /],
  [
    (set) => Object.assign(set.spaces.locomotion.samples[1], { clip: 'strol' }),
    'spaces.locomotion: unknown clip "strol"; did you mean "stroll"?',
  ],
  [
    (set) => Object.assign(set.spaces.lean.samples[1], { clip: 'walk' }),
    'spaces.lean: "walk" must be additive here',
  ],
  [
    (set) => Object.assign(set.spaces.land.samples[1], { at: [0.4, 1] }),
    'spaces.land.samples[1].at: expected 1 number',
  ],
  [
    (set) => Object.assign(set.clips.walk, { contacts: [0, 9] }),
    'clips.walk.contacts: expected two different times within',
  ],
  [
    (set) => Object.assign(set.clips.walk, { range: [0, 5] }),
    'clips.walk.range: expected a start and an end',
  ],
  [
    (set) => Object.assign(set.clips.walk, { animation: 'wlak' }),
    'clips.walk.animation: walk.vrma: unknown animation "wlak"; did you mean "walk"?',
  ],
  [
    (set) => Object.assign(set.spaces.stop.samples[1], { at: undefined }),
    'spaces.stop.samples[1].at: is missing',
  ],
])('a bad set is refused by its place: %#', async (edit, message) => {
  await expect(edited(edit)).rejects.toThrow(message);
});
