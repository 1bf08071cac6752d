/** @module-tag browser */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { playTake } from '../../src/index.ts';
import { CLI } from '../support/browser.js';
import { distance } from '../support/scenes.js';
import { studioPages } from '../support/studio-page.js';

const open = studioPages();
const folder = mkdtempSync(join(tmpdir(), 'forestep-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** What is drawn at a time, or at the playhead. */
function seen(studio, time) {
  const { session, set } = studio;
  if (time !== undefined) session.seek(time);
  studio.draw();
  const { signals, avatar, playing } = session.character;
  const sword = set.a.getObjectByName('sword');
  const [dummy] = set.a.getObjectByName('dummies').children;
  const grip = avatar.socket('rightHand').getWorldPosition(sword.position.clone());
  return {
    playing,
    stance: signals.stance,
    position: signals.position.toArray(),
    moveAngle: (180 * signals.moveAngle) / Math.PI,
    armed: sword.visible && sword.position.distanceTo(grip) < 1e-6,
    tilt: dummy ? 2 * Math.acos(dummy.quaternion.w) : null,
    readout: document.getElementById('readout').textContent,
  };
}

test('the keys and a gamepad crouch, roll, draw and attack, and the recording plays the same in `run`', async () => {
  const { page, read, step, exported } = await open();
  await page.selectOption('#scenario', 'Sword fight');
  await read(({ camera }) => Object.assign(camera, { yaw: 0 }) && null);
  const after = async (seconds) => {
    await step(seconds);
    return read(seen);
  };
  await page.keyboard.down('KeyZ');
  expect(await after(0.3)).toMatchObject({ stance: 'crouch', armed: false });
  await page.keyboard.up('KeyZ');
  await page.keyboard.press('KeyH');
  expect(await after(0.3)).toMatchObject({ stance: 'stand', armed: true });

  await page.keyboard.down('KeyW');
  await page.keyboard.down('KeyA');
  await page.keyboard.press('KeyK');
  expect((await after(0.1)).readout).toContain('dodge-roll');
  await page.keyboard.up('KeyW');
  await page.keyboard.up('KeyA');
  const [x, , z] = (await after(1.4)).position;
  expect(x).toBeGreaterThan(2);
  expect(z).toBeCloseTo(x, 2);

  await page.keyboard.down('KeyD');
  await page.keyboard.press('KeyJ');
  await step(0.1);
  await page.keyboard.up('KeyD');
  const struck = await after(0.35);
  expect(distance(struck.position, [0, 0, 4])).toBeCloseTo(1.15, 1);
  expect(struck.tilt).toBeGreaterThan(0.1);
  await page.keyboard.press('KeyJ');
  expect((await after(1 / 60)).playing).toBe('sword-slash');
  expect((await after(0.2)).playing).toBe('sword-backslash');
  await step(1.2);

  const hold = (button) =>
    page.evaluate((button) => {
      const buttons = Array.from({ length: 16 }, (_, i) => ({ value: Number(i === button) }));
      navigator.getGamepads = () => [{ mapping: 'standard', axes: [0, 0, 0, 0], buttons }];
    }, button);
  for (const [button, wanted] of [
    [12, { armed: false }],
    [10, { stance: 'crouch' }],
    [3, { armed: true, playing: 'sword-slash' }],
    [11, { playing: 'dodge-roll' }],
  ]) {
    await hold(button);
    expect(await after(0.6)).toMatchObject(wanted);
  }
  const { position, playing } = await after(1);
  expect(playing).toBe(null);

  writeFileSync(join(folder, 'take.json'), await exported('Save take'));
  const { stdout } = spawnSync(process.execPath, [CLI, 'run', 'take.json', '--json'], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 1e9,
  });
  expect(distance(JSON.parse(stdout).frames.at(-1).position, position)).toBeLessThan(1e-6);

  const saved = String(await exported('Save as a Vitest test'));
  const actions = JSON.parse(/^const actions = (.*);$/m.exec(saved)[1]);
  const alone = playTake(readFileSync(join(folder, 'take.json'), 'utf8'), { actions });
  expect(distance(alone.at(-1).position, position)).toBeLessThan(1e-6);
  await page.keyboard.press('?');
  for (const line of ['Zcrouch', 'Kroll', 'Hdraw', 'Jattack'])
    expect(await page.textContent('#keys')).toContain(line);
});

test('in the crouch scenario it stays down until it is out of the tunnel, and then strafes', async () => {
  const { page, read } = await open();
  await page.selectOption('#scenario', 'Crouch');
  const { input } = await read(({ session }) => session.take);
  const released = input.find(({ crouch }) => crouch === false).t;
  const inside = await read(seen, released + 1.5);
  expect(inside.stance).toBe('crouch');
  expect(Math.abs(inside.position[2] - 7)).toBeLessThan(2);
  const outside = await read(seen, released + 3.4);
  expect(outside.stance).toBe('stand');
  expect(outside.position[2]).toBeGreaterThan(9);
  const strafing = await read(seen, input.find(({ face }) => face).t + 2);
  expect(strafing.stance).toBe('crouch');
  expect(strafing.moveAngle).toBeCloseTo(90, -1);
});

test('in the sword fight every blow rocks the dummy at its notify, however the playhead comes there', async () => {
  const { page, read, step, tab, idle } = await open();
  await page.selectOption('#scenario', 'Sword fight');
  const { input } = await read(({ session }) => session.take);
  const hits = input.filter(({ play }) => play?.warp).map(({ t }) => t + 0.4);
  await step(hits[0] + 0.7);
  const played = await read(seen);
  await idle();
  const blows = await read(
    ({ session }, hits) =>
      hits.map((time) => {
        session.seek(time + 0.05);
        session.settle();
        return session.a.shown.blows.at(-1).time - time;
      }),
    hits.toReversed(),
  );
  expect(blows).toEqual(Array(6).fill(expect.closeTo(0, 6)));
  expect((await read(seen, hits[0] + 0.7)).tilt).toBeCloseTo(played.tilt, 6);
  expect(played.tilt).toBeGreaterThan(0.01);
  expect((await read(seen, hits[0] - 0.02)).tilt).toBe(0);
  expect((await read(seen, hits[0] + 0.1)).tilt).toBeGreaterThan(0.3);

  await tab('Actions');
  await page.getByRole('slider', { name: 'notify hit' }).click();
  await page.keyboard.press('Shift+ArrowRight');
  expect((await read(seen, hits[0] + 0.1)).tilt).toBe(0);
  expect((await read(seen, hits[0] + 0.27)).tilt).toBeGreaterThan(0.3);
});
