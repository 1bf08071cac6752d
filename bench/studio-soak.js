import { readFileSync } from 'node:fs';
import { launch, openStudio, serveStudio } from '../test/support/browser.js';
import { soak } from '../test/support/soak.js';

// Ten minutes of live play with twenty avatar swaps. Name VRM files to swap between them instead of mannequins.
const avatars = process.argv.slice(2).map((path) => readFileSync(path));
const [browser, server] = await Promise.all([launch(), serveStudio()]);
try {
  const studio = await openStudio(browser, server.url, { width: 800, height: 500 });
  // Only the draw after each swap is waited for, since software rendering is slow.
  await studio.page.evaluate(() => {
    window.nextFrame = requestAnimationFrame;
    window.requestAnimationFrame = () => 0;
  });
  console.table(await soak(studio, 600, 20, avatars.length > 0 ? avatars : undefined));

  const { page } = studio;
  await page.evaluate(() => {
    const { studio } = window;
    studio.viewport.draw = () => {};
    window.requestAnimationFrame = window.nextFrame;
    studio.run();
    window.tasks = [0];
    new PerformanceObserver((list) =>
      window.tasks.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask' });
  });
  const { x, y, width } = await page
    .locator('[data-setting="history.lean.window"] .lil-slider')
    .first()
    .boundingBox();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 5, { steps: 40 });
  await page.mouse.up();
  const began = performance.now();
  await page.waitForFunction(() => window.studio.session.a.isExactAt(window.studio.session.time), null, {
    timeout: 0,
  });
  const longest = await page.evaluate(() => Math.max(...window.tasks));
  console.log(
    `A slider dragged at its end: the longest task took ${longest || 'under 50'} ms, without rendering.`,
  );
  console.log(
    `The draft gave way to the exact pose after ${((performance.now() - began) / 1000).toFixed(1)} s.`,
  );
  if (studio.errors.length > 0) throw new Error(studio.errors.join('\n'));
} finally {
  await browser.close();
  server.close();
}
