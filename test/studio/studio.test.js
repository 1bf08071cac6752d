import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeEach, expect, test } from 'vitest';
import { launch, needBrowser, openStudio, serveStudio } from '../support/browser.js';
import { SKINNED_VRMS, sample } from '../support/samples.js';
import { distance, takeOf } from '../support/scenes.js';

let browser;
let server;
let studio;

beforeEach(async (context) => {
  studio = undefined;
  needBrowser(context);
  browser ??= await launch();
  server ??= await serveStudio();
  studio = await openStudio(browser, server.url);
});

afterEach(async () => {
  await studio?.page.close();
  expect(studio?.errors ?? []).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  server?.close();
});

const settings = () => studio.page.evaluate(() => window.studio.session.settings);
const live = () => studio.page.evaluate(() => window.studio.session.live);

async function type(setting, text) {
  const box = studio.page.locator(`[data-setting="${setting}"] input`);
  await box.fill(text);
  await box.press('Enter');
}

test('it opens on a demonstration, and hands over at the first key, even from a focused control', async () => {
  const { page, step } = studio;
  expect((await step(3)).speed).toBeCloseTo(5, 0);
  await page.locator('[data-setting="history.lean.window"] input').click();
  await page.keyboard.press('ArrowUp');
  expect(await live()).toBe(false);
  await page.keyboard.press('Space');
  expect((await step(0.2)).mode).toBe('air');
  expect(await step(2)).toMatchObject({ mode: 'ground', speed: 0 });

  await page.evaluate(() => Object.assign(window.studio.camera, { yaw: 0 }) && null);
  const before = await step(0);
  await page.keyboard.down('KeyA');
  expect((await step(0.5)).position[0] - before.position[0]).toBeCloseTo(1.875, 1);
});

test('a gamepad walks it by the tilt of its stick, and dragging orbits the camera', async () => {
  const { page, step } = studio;
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { mapping: 'standard', axes: [0, -0.575, 0, 0], buttons: [] }];
  });
  expect((await step(0.5)).speed).toBeCloseTo(2.5, 3);
  const yaw = () => page.evaluate(() => window.studio.camera.yaw);
  const before = await yaw();
  await page.mouse.move(600, 200);
  await page.mouse.down();
  await page.mouse.move(700, 200);
  expect(await yaw()).toBeLessThan(before - 0.3);
});

test('settings are live, and a preset is saved to a file and loaded from it', async () => {
  const { page, step } = studio;
  const usual = await step(2.6);
  await page.keyboard.press('KeyR');
  await type('history.lean.window', '1.5');
  expect(Math.abs((await step(2.6)).lean - usual.lean)).toBeGreaterThan(0.05);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Save preset').click(),
  ]);
  const buffer = readFileSync(await download.path());
  expect(JSON.parse(buffer)).toEqual({
    format: 'forestep-preset',
    version: 1,
    history: { lean: { window: 1.5 } },
  });
  await page.getByText('Reset all settings').click();
  expect((await settings()).history.lean.window).toBe(0.5);
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByText('Open an avatar').click(),
  ]);
  await chooser.setFiles({ name: 'mine.json', mimeType: 'application/json', buffer });
  await page.getByText('Loaded the preset mine.json').waitFor();
  expect(await page.inputValue('[data-setting="history.lean.window"] input')).toBe('1.5');
});

test("a take's own settings set the user's aside, and don't replace them", async () => {
  await type('history.lean.window', '0.25');
  await studio.drop(
    'moon.json',
    JSON.stringify(takeOf({ duration: 1, preset: { movement: { gravity: 3 } } })),
  );
  expect(await settings()).toMatchObject({ movement: { gravity: 3 }, history: { lean: { window: 0.5 } } });
  await studio.page.getByText('Cliff to lake').click();
  expect(await settings()).toMatchObject({
    movement: { gravity: 9.81 },
    history: { lean: { window: 0.25 } },
  });
});

test('every setting has a control, which shows its value', async () => {
  const flat = (values, path = '') =>
    Object.entries(values).flatMap(([name, value]) =>
      value && typeof value === 'object' ? flat(value, `${path}${name}.`) : [[path + name, value]],
    );
  const shown = await studio.page.$$eval('[data-setting]', (rows) =>
    rows.map((row) => [row.dataset.setting, row.querySelector('input')?.value ?? 'history']),
  );
  expect(Object.fromEntries(shown)).toEqual(
    Object.fromEntries(flat(await settings()).map(([name, value]) => [name, String(value ?? '')])),
  );
});

test('a bad take, preset or avatar gets one clear message, and the studio carries on with what it had', async () => {
  const { page, step, drop } = studio;
  await type('history.lean.bias', '-0.5');
  const before = await step(2);
  const mannequin = readFileSync(new URL('../../models/mannequin.vrm', import.meta.url));
  const preset = {
    format: 'forestep-preset',
    version: 1,
    history: { lean: { bias: 1 } },
    movement: { gravity: 0 },
  };
  expect(await drop('a.json', JSON.stringify(takeOf({ duration: -1 })))).toBe(
    'a.json: duration: expected number to be >=0, got -1',
  );
  expect(await drop('b.json', JSON.stringify(preset))).toBe(
    'b.json: movement.gravity: expected a number from 1 to 60 m/s², got 0',
  );
  expect(await drop('c.vrm', mannequin.subarray(0, 999))).toMatch(
    /^c.vrm: the file is cut off after 999 of \d+ bytes$/,
  );
  expect(await drop('<img src=x>', 'text')).toMatch(/^<img src=x>: expected an avatar/);
  expect(await page.locator('img').count()).toBe(0);
  expect((await settings()).history.lean.bias).toBe(-0.5);
  expect(await step(0)).toEqual(before);
  expect((await step(1)).position[2]).toBeGreaterThan(before.position[2] + 4);
});

test.for(SKINNED_VRMS)(
  '%s, dropped in, runs the slalom, drops from the tower and stops on its marker',
  async (name, context) => {
    const { page, step, drop } = studio;
    expect(await drop(`${name}.vrm`, readFileSync(sample(context, `avatars/${name}.vrm`)))).toBe(
      `Wearing ${name}.vrm`,
    );
    expect(Math.abs((await step(3.9)).lean)).toBeGreaterThan(0.3);
    expect(await step(8.3)).toMatchObject({
      mode: 'air',
      landing: [expect.anything(), expect.closeTo(0), expect.anything()],
    });
    const { stop, speed } = await step(1.6);
    expect(speed).toBeGreaterThan(1);
    expect(distance((await step(1.4)).position, stop)).toBeLessThan(0.001);
    const feet = await page.evaluate(() => {
      window.studio.draw();
      return ['leftFoot', 'rightFoot'].map((bone) =>
        window.studio.session.character.avatar.bone(bone).matrixWorld.elements.slice(12, 15),
      );
    });
    for (const foot of feet) expect(distance(foot, stop)).toBeLessThan(0.3);
  },
);
