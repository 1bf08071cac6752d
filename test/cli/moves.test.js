import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import wallSlide from '../../examples/wall-slide.ts';
import { playTake } from '../../src/index.ts';
import { CLI, launch, needBrowser, openStudio, serveStudio } from '../support/browser.js';
import { distance } from '../support/scenes.js';
import { WALL_SLIDE_MODULE, WALL_SLIDE_TAKE } from '../support/wall-slide.js';

// A game's folder, in which Forestep isn't even installed.
const cwd = mkdtempSync(join(tmpdir(), 'forestep moves-'));
afterAll(() => rmSync(cwd, { recursive: true, force: true }));
const write = (name, text) => writeFileSync(join(cwd, name), text);
const forestep = (...args) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8', maxBuffer: 1e8 });
mkdirSync(join(cwd, 'parts'));
cpSync(WALL_SLIDE_MODULE, join(cwd, 'parts/wall-slide.ts'));
cpSync(WALL_SLIDE_MODULE.replace(/ts$/, 'vrma'), join(cwd, 'parts/wall-slide.vrma'));
write('moves.ts', "import slide from './parts/wall-slide.js';\nexport const moves = [slide];\n");
write('take.json', JSON.stringify(WALL_SLIDE_TAKE));

test("run and bake load a game's moves, and their clips, from the module that is named", () => {
  const { frames } = JSON.parse(
    forestep('run', 'take.json', '--moves', 'moves.ts', '--joints', '--json').stdout,
  );
  const { customMode, position, joints } = frames[60];
  expect(customMode).toBe('wall slide');
  expect(distance(position, playTake(WALL_SLIDE_TAKE, { moves: [wallSlide] })[60].position)).toBeLessThan(
    1e-6,
  );
  expect(joints.leftHand[1] - joints.rightHand[1]).toBeGreaterThan(0.25);
  expect(forestep('bake', 'take.json', '--moves', 'moves.ts', '-o', 'slide.vrma').stderr).toBe('');
  expect(existsSync(join(cwd, 'slide.vrma'))).toBe(true);
});

test.each([
  ['absent.ts', null, /^forestep: absent\.ts: no such file/],
  ['typo.ts', '\nexport const moves = [;', /^forestep: typo\.ts: typo\.ts, line 2: Unexpected ";"/],
  [
    'other.js',
    'export const dash = {};',
    /^forestep: other\.js: expected it to export a list called moves .* it exports dash/,
  ],
  ['dom.js', 'document.title = "";', /^forestep: dom\.js: document is not defined/],
  ['empty.js', 'export const moves = [];', /^forestep: take\.json: moves: it needs the move "wall slide"/],
])('%s gets one line that names the cause', (name, text, message) => {
  if (text) write(name, text);
  const { status, stderr } = forestep('run', 'take.json', '--moves', name);
  expect([status, stderr.split('\n')]).toEqual([1, [expect.stringMatching(message), '']]);
});

test('in the studio a key gives its input, and the recording scrubs and outlasts a reload', {
  tags: 'browser',
}, async (context) => {
  needBrowser(context);
  const [browser, server] = await Promise.all([launch(), serveStudio(CLI, '--moves', join(cwd, 'moves.ts'))]);
  try {
    const { page, step, drop, errors } = await openStudio(browser, server.url, { width: 900, height: 600 });
    const read = (time) =>
      page.evaluate((time) => {
        const { session } = window.studio;
        session.seek(time);
        session.settle();
        const { customMode, position } = session.character.signals;
        return { customMode, y: position.y, moves: session.finishedTake.moves };
      }, time);
    const { moves, input, ...bare } = WALL_SLIDE_TAKE;
    await drop('wall.json', JSON.stringify({ ...bare, start: { position: [0, 5, 0.65] } }));
    await page.keyboard.down('Digit1');
    await step(1);
    await page.keyboard.up('Digit1');
    await step(1);
    const sliding = await read(0.9);
    expect(sliding).toMatchObject({ customMode: 'wall slide', y: expect.closeTo(3.7, 0), moves });
    expect(await read(1.9)).toMatchObject({ customMode: null, y: expect.closeTo(0, 6) });
    await page.waitForTimeout(1500);
    await page.reload();
    await page.waitForFunction(() => window.studio, null, { timeout: 90_000 });
    expect(await read(0.9)).toEqual(sliding);
    expect(errors).toEqual([]);
    expect((await fetch(`${server.url}moves/0/0`).then((file) => file.arrayBuffer())).byteLength).toBe(
      readFileSync(join(cwd, 'parts/wall-slide.vrma')).length,
    );
    expect((await fetch(`${server.url}moves/take.json`)).status).toBe(404);
  } finally {
    server.close();
    await browser.close();
  }
});
