/** @module-tag browser */
import { expect, test } from 'vitest';
import { studioPages } from '../support/studio-page.js';

const open = studioPages();

test('the check lists glitches, and a click on one opens its take, where the timeline marks it', async () => {
  const { page, read, tab, click, idle } = await open();
  await read(({ session }) => session.configure({ animation: { footLocking: false, groundIk: false } }));
  await tab('Check');
  await page.getByLabel('Minutes').fill('0.3');
  await click('Run the check');
  await page.locator('#check-verdict').getByText('in 0.3 min').waitFor({ timeout: 90_000 });
  const entry = page.locator('#glitches button').first();
  const words = await entry.textContent();
  await entry.click();
  await idle();
  const x = await read(({ session, timeline }) =>
    timeline.axis.xOf(session.time, document.getElementById('lanes').clientWidth),
  );
  await page.hover('#lanes', { position: { x, y: 52 } });
  expect(await page.getAttribute('#lanes', 'title')).toBe(words);

  const listed = await page.locator('#glitches button').allTextContents();
  await page.locator('#glitches button').last().click();
  await idle();
  await click('Run the check');
  await page.locator('#check-verdict').getByText('in 0.3 min').waitFor({ timeout: 90_000 });
  expect(await page.locator('#glitches button').allTextContents()).toEqual(listed);
});
