/** @module-tag browser */
import { afterAll, expect, test } from 'vitest';
import { launch, needBrowser, openStudio, serveStudio } from '../support/browser.js';

let browser;
let server;

afterAll(async () => {
  await browser?.close();
  server?.close();
});

test('the player runs with the herd, looks round, scrubs back, clicks an elk and compares with boids', async (context) => {
  needBrowser(context);
  [browser, server] = await Promise.all([launch(), serveStudio()]);
  const { page, errors, step } = await openStudio(browser, server.url, { width: 1000, height: 640 });
  await page.evaluate(() => {
    const { studio } = window;
    const { scenarios } = studio.extensions.all.find(({ title }) => title === 'Herd');
    studio.open(scenarios.find(({ name }) => name === 'Run with the herd'));
    window.herdOf = (side) => studio.session[side].shown.participants[0].describe().herd;
  });
  await page.waitForFunction(() => window.studio.set.getObjectByName('elk'));
  const herd = (side = 'a') => page.evaluate((side) => window.herdOf(side), side);

  await page.keyboard.down('ShiftLeft');
  await page.keyboard.down('KeyW');
  expect((await step(4)).position[2]).toBeGreaterThan(25);
  const then = await herd();
  expect(then.filter(([, , , vz]) => vz > 5).length).toBeGreaterThan(50);
  const yaw = () => page.evaluate(() => window.studio.camera.yaw);
  const before = await yaw();
  await page.mouse.move(300, 200);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(330, 200);
  await page.mouse.up({ button: 'right' });
  expect(await yaw()).toBeLessThan(before - 0.1);
  await step(1);
  await page.keyboard.up('KeyW');
  await page.keyboard.up('ShiftLeft');

  const point = await page.evaluate(() => {
    const { studio } = window;
    studio.session.seek(4);
    studio.camera.flip();
    studio.camera.distance = 90;
    studio.draw();
    const { x, y, z } = studio.session.a.shown.participants[0].herd.elk;
    const seen = studio.camera.position
      .clone()
      .set(x[7], y[7] + 1.1, z[7])
      .project(studio.camera);
    const { left, top, width, height } = document.getElementById('view').getBoundingClientRect();
    return [left + (width * (1 + seen.x)) / 2, top + (height * (1 - seen.y)) / 2];
  });
  for (const [i, row] of (await herd()).entries()) expect(row[1]).toBeCloseTo(then[i][1], 6);
  await page.mouse.click(...point);
  await page.getByText(/^Elk 7: \d\.\d m\/s/).waitFor();

  await page.evaluate(() => {
    const { studio } = window;
    const [{ name, preset }] = studio.extensions.relevant.find(({ title }) => title === 'Herd').comparisons;
    studio.session.pin(name, preset);
    studio.session.scout(60_000);
    studio.draw();
  });
  const [ours, boids] = await page
    .locator('#figures tr', { hasText: 'Fastest turn' })
    .locator('td')
    .allTextContents();
  expect(Number.parseFloat(ours)).toBeLessThanOrEqual(70);
  expect(Number.parseFloat(boids)).toBeGreaterThan(100);

  const calls = (count) =>
    page.evaluate((count) => {
      const { studio } = window;
      const herd = { count, center: [0, 100], wolves: [{ position: [0, 40] }] };
      studio.session.change({ b: null });
      studio.open({ name: 'Many', take: { format: 'forestep-take', version: 1, duration: 0.1, herd } });
      studio.draw();
      return { ...studio.viewport.renderer.info.render };
    }, count);
  const [few, many] = [await calls(10), await calls(200)];
  expect(many.triangles).toBeGreaterThan(few.triangles + 190 * 500);
  expect(many.calls).toBe(few.calls);
  expect(errors).toEqual([]);
});
