import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { parseDatabase } from '../../src/animation/matching/database-file.ts';
import { walkBvh } from '../animation/matching/recordings.js';
import { launch, needBrowser, openStudio, serveStudio } from '../support/browser.js';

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
    () => /^Matching against shoot: 2 clips[^\n]*$/.test(document.getElementById('message').textContent),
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
  expect(parseDatabase(bytes).reels.map(({ name }) => name)).toEqual(['<b>walk', 'turn']);
  expect(await drop('cut.fsdb', bytes.subarray(0, 5000))).toMatch(/^cut.fsdb: it is cut off/);
  expect(await page.textContent('#database')).toContain('shoot: 2 clips');
  expect(errors).toEqual([]);
});
