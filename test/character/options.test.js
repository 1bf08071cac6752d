import { readFile } from 'node:fs/promises';
import { Group } from 'three';
import { afterEach, expect, test, vi } from 'vitest';
import { Companion } from '../../src/companion/index.ts';
import * as forestep from '../../src/index.ts';
import { Rehearsal } from '../../src/testing/index.ts';
import { dressed, takeOf } from '../support/scenes.js';

const world = new forestep.MeshWorld();
const read = readFile;
const take = takeOf({ duration: 0 });
const warnings = () => vi.spyOn(console, 'warn').mockImplementation(() => {}).mock.calls;
afterEach(() => vi.restoreAllMocks());

test.each([
  ['Character', 'postion', 'position', (typo) => new forestep.Character({ world, ...typo })],
  ['loadCharacter', 'avtar', 'avatar', (typo) => forestep.loadCharacter({ world, read, ...typo })],
  ['Tracker', 'controler', 'controller', (typo) => new forestep.Tracker(typo)],
  ['Rehearsal', 'controler', 'controller', (typo) => new Rehearsal(typo)],
  ['MeshWorld', 'filtr', 'filter', (typo) => new forestep.MeshWorld(new Group(), typo)],
  ['playTake', 'joint', 'joints', (typo) => forestep.playTake(take, typo)],
  ['loadAvatar', 'bone', 'bones', (typo) => forestep.loadAvatar(undefined, { read, ...typo })],
  ['loadBlendSet', 'move', 'moves', (typo) => forestep.loadBlendSet(undefined, { read, ...typo })],
  ['Companion', 'polcy', 'policy', (typo) => new Companion({ player: new Rehearsal().character, ...typo })],
  [
    'play',
    'looop',
    'loop',
    async (typo) => (await forestep.loadCharacter({ world, read })).play('wave', typo),
  ],
  [
    'bakeTake',
    'inplace',
    'inPlace',
    async (typo) => {
      const { avatar, clips } = await dressed();
      return forestep.bakeTake(take, { avatar, clips, format: 'vrma', ...typo });
    },
  ],
])('%s warns once of "%s", and offers "%s"', async (owner, typo, meant, call) => {
  const calls = warnings();
  await call({});
  expect(calls).toEqual([]);
  await call({ [typo]: 1 });
  await call({ [typo]: 1 });
  expect(calls).toEqual([[expect.stringMatching(new RegExp(`${owner} ignores .*"${typo}".*"${meant}"`))]]);
});

test("an input's own keys are no reason for a warning", () => {
  const calls = warnings();
  new forestep.Character({ world }).update(0.1, { move: [0, 1], shoot: true });
  expect(calls).toEqual([]);
});
