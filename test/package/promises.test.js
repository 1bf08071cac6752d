import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import * as forestep from '../../src/index.ts';
import * as rapier from '../../src/rapier/index.ts';
import * as testing from '../../src/testing/index.ts';

const stored = (name) => new URL(`stored/${name}`, import.meta.url);
const textOf = (name) => readFileSync(stored(name), 'utf8');

test('these are the exports; a name may be added, but never taken away', () => {
  expect(Object.keys(forestep).sort()).toEqual([
    'Avatar',
    'BlendSpace',
    'Character',
    'Figure',
    'InputError',
    'MeshWorld',
    'Tracker',
    'bakeTake',
    'formatBoneMap',
    'formatPreset',
    'loadAvatar',
    'loadBlendSet',
    'loadCharacter',
    'parseBoneMap',
    'parsePreset',
    'parseTake',
    'playTake',
    'raycastParabola',
  ]);
  expect(Object.keys(testing).sort()).toEqual(['Rehearsal', 'assertCameTrue']);
  expect(Object.keys(rapier)).toEqual(['RapierCollision']);
});

test('a take of version 1 opens whole, and plays', () => {
  expect(forestep.parseTake(textOf('take-1.json'))).toEqual(JSON.parse(textOf('take-1.json')));
  const frames = forestep.playTake(textOf('take-1.json'), { hz: 10 });
  expect(frames[10].position[2]).toBeCloseTo(5.25, 6);
  expect([...new Set(frames.map(({ mode }) => mode))]).toEqual(['ground', 'air', 'glide', 'swim']);
});

test('a preset of version 1, with every setting, opens whole', () => {
  const { format, version, ...settings } = JSON.parse(textOf('preset-1.json'));
  const character = new forestep.Character({
    world: new forestep.MeshWorld(),
    preset: forestep.parsePreset(textOf('preset-1.json')),
  });
  expect(character.settings).toMatchObject(settings);
});

test('a blend set of version 1 opens whole', async () => {
  const set = await forestep.loadBlendSet(stored('blend-set-1.json'), { read: readFile });
  for (const [name, { samples }] of Object.entries(JSON.parse(textOf('blend-set-1.json')).spaces)) {
    expect(set.spaces[name].motions.map((motion) => motion.name)).toEqual(samples.map(({ clip }) => clip));
  }
});
