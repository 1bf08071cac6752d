import { readFileSync } from 'node:fs';

const MANNEQUIN = readFileSync(new URL('../../models/mannequin.vrm', import.meta.url));

/** Plays live in an open studio, swapping the avatar now and then. Returns what it holds after each swap. */
export async function soak({ page, step, drop }, seconds, swaps, avatars = [MANNEQUIN]) {
  const devtools = await page.context().newCDPSession(page);
  const readings = [];
  await page.selectOption('#scenario', 'Flicks');
  for (let swap = 0; swap < swaps; swap++) {
    for (const key of ['KeyW', 'KeyA', 'KeyS', 'KeyD']) {
      await page.keyboard.down(key);
      await page.keyboard.press('Space');
      await step(seconds / swaps / 4);
      await page.keyboard.up(key);
    }
    await drop('swapped.vrm', avatars[swap % avatars.length]);
    const gpu = await page.evaluate(() => {
      window.studio.draw();
      const { memory, programs } = window.studio.viewport.renderer.info;
      return {
        seconds: Math.round(window.studio.session.take.duration),
        ...memory,
        programs: programs.length,
      };
    });
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
    readings.push({ ...gpu, megabytes: Number(((usedSize + backingStorageSize) / 1e6).toFixed(1)) });
  }
  return readings;
}
