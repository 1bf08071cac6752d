import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { BlendSetDraft } from '../../src/animation/blend-set/draft.ts';
import { loadClipFile } from '../../src/formats/clip-file.ts';
import { loadBlendSet } from '../../src/index.ts';
import { sample } from '../support/samples.js';

const ours = await loadBlendSet(undefined, { read: readFile });
const bytesOf = (clip) => readFile(new URL(`../../clips/${clip}.vrma`, import.meta.url));
const FILES = {
  'lunge.vrma': await bytesOf('sword-slash'),
  'wave.vrma': await bytesOf('death'),
  'guard.vrma': await bytesOf('sword-guard'),
  'my-walk.vrma': await bytesOf('walk'),
  'my-run.vrma': await bytesOf('run'),
};
const reopen = (text, files = FILES) =>
  loadBlendSet(new TextEncoder().encode(text), { name: 'set.json', files, read: readFile });
const setOf = (data, files) =>
  reopen(JSON.stringify({ format: 'forestep-blend-set', version: 1, ...data }), files);
const add = async (draft, name) =>
  draft.addFiles(new Map([[name, await loadClipFile(FILES[name], { name })]]));
const settingsOf = (set, clip) => set.motions.get(clip).action.settings;

test('an edit of one of our clips holds only what differs, and what it removes stays removed', async () => {
  const draft = new BlendSetDraft(ours);
  const { windows, fadeIn } = settingsOf(ours, 'sword-slash');
  draft.setAction('forestep:sword-slash', { notifies: {}, windows, rootMotion: false, hold: false });
  expect(draft.set.data.clips).toEqual({
    'sword-slash': { animation: 'sword-slash', notifies: {}, rootMotion: false },
  });
  expect(settingsOf(await reopen(draft.format()), 'sword-slash')).toEqual({
    notifies: {},
    windows,
    fadeIn,
    rootMotion: false,
  });
  draft.setAction('forestep:sword-slash', { notifies: { hit: 0.4 }, rootMotion: true });
  expect(draft.set.data.clips).toEqual({});
});

test('a bad edit says what is wrong, and changes nothing', () => {
  const draft = new BlendSetDraft(ours);
  const { set } = draft;
  for (const [clip, changes, words] of [
    ['forestep:wave', { notifies: { late: 99 } }, 'notifies.late: expected a time within'],
    ['forestep:wave', { windows: { shut: [0.5, 0.2] } }, 'windows.shut'],
    ['forestep:wave', { fadeIn: -1 }, 'clips.wave.fadeIn'],
    ['forestep:wave', { slot: 'tail' }, 'unknown slot'],
    ['nothing', {}, 'unknown clip'],
  ])
    expect(() => draft.setAction(clip, changes)).toThrow(words);
  expect(draft.set).toBe(set);
});

test("a user's clip and ours of the same name are edited apart", async () => {
  const draft = new BlendSetDraft(ours);
  await add(draft, 'wave.vrma');
  draft.setAction('wave', { hold: true });
  draft.setAction('forestep:wave', { loop: true });
  expect(draft.set.data.clips).toEqual({
    wave: { file: 'wave.vrma', fit: true, hold: true },
    'wave 2': { animation: 'wave', loop: true },
  });
  draft.resetAction('forestep:wave');
  draft.resetAction('wave');
  expect(draft.set.data.clips).toEqual({});
  expect(draft.clipNames).toContain('wave');
});

test('stances, slots and notifies outlast every edit, a save and a reopening', async () => {
  const stances = { guard: { overlay: 'guard', slot: 'head' } };
  const slots = { head: ['neck'] };
  const draft = new BlendSetDraft(
    ours,
    await setOf({ clips: { guard: { file: 'guard.vrma' } }, stances, slots }),
  );
  await add(draft, 'my-walk.vrma');
  draft.setAction('my-walk', { notifies: { step: [0.1, 0.5] }, slot: 'head' });
  // A second gait has the first placed afresh.
  expect(await add(draft, 'my-run.vrma')).toEqual(['locomotion']);
  draft.setSamples('brace', [{ clip: 'forestep:wave', at: [0] }]);
  draft.setSamples('brace', null);
  draft.resetAction('guard');
  const again = await reopen(draft.format());
  expect(again.data).toMatchObject({ stances, slots, clips: { guard: { file: 'guard.vrma' } } });
  expect(again.stanceNames).toEqual(['guard', 'sword']);
  expect(settingsOf(again, 'my-walk')).toEqual({ notifies: { step: [0.1, 0.5] }, slot: 'head' });
});

test("the other animations of a set's own file are on offer", async (context) => {
  const files = { 'pack.glb': await readFile(sample(context, 'clips/m2m_human-base-animations.glb')) };
  const clips = { cut: { file: 'pack.glb', animation: 'Sword_Attack' } };
  const draft = new BlendSetDraft(ours, await setOf({ clips }, files));
  expect(draft.clipNames).not.toContain('Sword_Attack');
  draft.setAction('Roll', { rootMotion: true });
  expect(settingsOf(await reopen(draft.format(), files), 'Roll')).toEqual({ rootMotion: true });
  draft.resetAction('Roll');
  draft.resetAction('cut');
  expect(draft.set.data.clips).toEqual(clips);
});
