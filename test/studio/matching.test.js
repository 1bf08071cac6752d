/** @module-tag browser */
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseDatabase } from '../../src/animation/matching/database-file.ts';
import { loadBlendSet } from '../../src/character/load.ts';
import { walkBvh } from '../animation/matching/recordings.js';
import { CLI, launch, needBrowser, openStudio, serveStudio } from '../support/browser.js';
import { studioPages } from '../support/studio-page.js';

const open = studioPages();

test('a dropped folder of BVH is built into a database, matched, weighed, compared and saved', async (context) => {
  needBrowser(context);
  const [browser, server] = [await launch(), await serveStudio()];
  context.onTestFinished(() => Promise.all([browser.close(), server.close()]));
  const { page, errors, step, drop } = await openStudio(browser, server.url, { width: 1000, height: 600 });
  const workers = [];
  page.on('worker', (worker) => workers.push(worker));
  await page.selectOption('#scenario', { label: 'Motion matching' });

  const files = {
    'shoot/<b>walk.bvh': walkBvh(),
    'shoot/turn.bvh': walkBvh({ turn: 60 }),
    'shoot/index.tsv': 'file',
  };
  await page.evaluate((texts) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
  await page.waitForFunction(
    () => /^Matching against shoot.fsdb: 2 clips[^\n]*$/.test(document.getElementById('message').textContent),
    null,
    { timeout: 60_000 },
  );
  expect(workers).toHaveLength(1);

  await page.getByRole('tab', { name: 'Matching' }).click();
  await page.evaluate(() => {
    window.studio.session.seek(0);
    window.studio.session.settle();
  });
  await step(1.6);
  await page.waitForFunction(() => document.querySelector('.candidate')?.textContent.includes('<b>walk'));
  expect(await page.textContent('#database')).toContain('no stops');
  const lane = await page.evaluate(() => {
    window.studio.session.a.work(4, Infinity);
    const { states } = window.studio.extensions.relevant[0].lanes[0];
    return [10, 90, 170].map((row) => states[window.studio.session.a.trace.column('Clip')[row]].label);
  });
  expect(lane).toEqual(['blend spaces', expect.stringContaining('walk'), 'turn']);

  await page.getByRole('button', { name: 'Fit movement' }).click();
  await page.getByRole('button', { name: 'A/B', exact: true }).click();
  const { a, b } = await page.evaluate(() => {
    const { work } = window.studio.session;
    return { a: work.a.settings, b: work.b.settings };
  });
  expect([a.animation.animator, b.animation.animator]).toEqual(['matching', 'blend']);
  expect(a.movement.runSpeed).toBeCloseTo(1.2, 1);

  const saving = page.waitForEvent('download');
  await page.getByTitle('Save the database').click();
  const bytes = await readFile(await (await saving).path());
  expect(parseDatabase(bytes).clipRanges.map(({ name }) => name)).toEqual(['<b>walk', 'turn']);
  expect(await drop('cut.fsdb', bytes.subarray(0, 5000))).toMatch(/^cut.fsdb: it is cut off/);
  expect(await page.textContent('#database')).toContain('shoot.fsdb: 2 clips');
  expect(errors).toEqual([]);
});

test('a dropped database outlasts a reload, goes to the game with the blend set, and opens again with it', async (context) => {
  const playing = ({ session }) => {
    session.settle();
    const { database } = session.character.matcher.set.sources;
    return [session.settings.animation.animator, database?.clipRanges.map(({ name }) => name)];
  };
  const { page, read, reload, tab, click, idle } = await open();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    for (const name of ['shoot/a.bvh', 'shoot/b.bvh']) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, walkBvh());
  await page.getByText('Matching against shoot.fsdb').waitFor({ timeout: 60_000 });
  await reload();
  expect(await read(playing)).toEqual(['matching', ['a', 'b']]);

  await page.click('#export');
  await click('Copy as code');
  expect(await page.inputValue('textarea')).toMatch(
    /clips: "blend-set.json".*shoot.fsdb.*animator: "matching"/s,
  );
  await click('Close');
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  await page.click('#export');
  await page.locator('#exports').getByText('Save blend set').click();
  await expect.poll(() => downloads.length, { timeout: 30_000 }).toBe(2);
  expect(await page.textContent('#message')).toContain('the set names shoot.fsdb');
  const folder = await mkdtemp(join(tmpdir(), 'forestep-'));
  context.onTestFinished(() => rm(folder, { recursive: true }));
  for (const one of downloads)
    await writeFile(join(folder, one.suggestedFilename()), await readFile(await one.path()));
  const paths = ['blend-set.json', 'shoot.fsdb'].map((name) => join(folder, name));
  const { sources } = await loadBlendSet(paths[0], { read: readFile });
  expect(sources.database.clipRanges.map(({ name }) => name)).toEqual(['a', 'b']);

  await tab('Matching');
  await idle();
  await click('Put aside');
  await expect.poll(() => read(playing), { timeout: 30_000 }).toEqual(['matching', undefined]);
  await page.click('#undo');
  expect(await read(playing)).toEqual(['matching', ['a', 'b']]);
  await page.close();

  const named = ({ session }) => session.work.a.clips.sources.database?.clipRanges.length;
  const other = await open();
  expect(await other.choose(...paths)).toBe('Loaded the blend set blend-set.json');
  await other.reload();
  expect(await other.read(named)).toBe(2);
  await other.page.close();

  const server = await serveStudio(CLI, '--watch', folder);
  context.onTestFinished(() => server.close());
  const watching = await open({ url: server.url });
  await expect.poll(() => watching.read(named), { timeout: 30_000 }).toBe(2);
});
