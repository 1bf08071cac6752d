import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, launch, needBrowser, openStudio, serveStudio } from '../support/browser.js';

const experiment = (...args) =>
  spawnSync(process.execPath, [CLI, 'experiment', ...args], { encoding: 'utf8' });

test('the experiment command prints JSON, and writes a CSV and a plot', () => {
  const folder = mkdtempSync(join(tmpdir(), 'forestep-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [csv, svg] = ['rows.csv', 'plot.svg'].map((name) => join(folder, name));
  const { rows, runs } = JSON.parse(
    experiment('--seeds', '1', '--radii', '2', '--json', '-o', csv, '-o', svg).stdout,
  );
  expect([rows.length, runs.length]).toEqual([27, 27]);
  const lines = readFileSync(csv, 'utf8').trim().split('\r\n');
  expect(lines).toHaveLength(28);
  expect(lines[0]).toMatch(/^route,policy,radius,runs,/);
  expect(readFileSync(svg, 'utf8').match(/<polyline/g)).toHaveLength(9);
}, 60_000);

test.each([
  [['--seeds', '2.5'], 'whole number from 1 to 1000'],
  [['--radii', '1,,2'], 'number from 0.2 to 10'],
  [['-o', 'plot.png'], "plot.png: can't tell what to write"],
])('it refuses %j in one line', (args, cause) => {
  const { status, stderr } = experiment(...args);
  expect([status, stderr.trim().split('\n').length]).toEqual([1, 1]);
  expect(stderr).toContain(cause);
});

test(
  "in the studio, its health is scripted, and an experiment's event opens on the timeline",
  { tags: 'browser' },
  async (context) => {
    needBrowser(context);
    const [server, browser] = await Promise.all([serveStudio(), launch()]);
    onTestFinished(() => Promise.all([server.close(), browser.close()]));
    const { page, errors } = await openStudio(browser, server.url, { width: 1000, height: 600 });
    const read = () =>
      page.evaluate(() => {
        window.studio.draw();
        const { session, set } = window.studio;
        return { ...session.a.shown.participants[0].describe().companion, avatars: set.avatars };
      });
    await page.selectOption('#scenario', { label: 'In the doorway' });
    await page.getByRole('tab', { name: 'Companion' }).click();
    await page
      .locator('.lil-controller', { hasText: /^Health/ })
      .locator('input')
      .fill('0.1');
    expect((await read()).goal).toBe('retreat');

    await page.getByLabel('Seeds').fill('1');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await page.getByLabel('Route').selectOption('head-on walk', { timeout: 90_000 });
    await page.locator('#experiment-events').getByRole('button', { name: 'retreat' }).click();
    expect(await read()).toMatchObject({ reason: 'in the way', avatars: false });
    expect(errors).toEqual([]);
  },
  180_000,
);
