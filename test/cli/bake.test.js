import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadClipFile } from '../../src/formats/clip-file.ts';
import { unpackGltf } from '../../src/formats/glb.ts';
import { formatBoneMap } from '../../src/index.ts';
import { CLI } from '../support/browser.js';
import { takeOf } from '../support/scenes.js';

const cwd = mkdtempSync(join(tmpdir(), 'forestep-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const bake = (...args) =>
  spawnSync(process.execPath, [CLI, 'bake', 'dash.json', ...args], { cwd, encoding: 'utf8' });
const bytesOf = (name) => new Uint8Array(readFileSync(join(cwd, name)));
const write = (name, content) => writeFileSync(join(cwd, name), JSON.stringify(content));

write('dash.json', takeOf({ duration: 2, input: [{ t: 0, move: [0, 1] }] }));
write('slow.json', { format: 'forestep-preset', version: 1, movement: { runSpeed: 2 } });
writeFileSync(join(cwd, 'bones.json'), formatBoneMap({ leftToes: null }));
cpSync(new URL('../../models/mannequin.vrm', import.meta.url), join(cwd, 'hero.glb'));

test('writes a GLB under a preset, at the rate asked for', async () => {
  const { stdout } = bake('-o', 'out.glb', '--hz', '10', '--preset', 'slow.json', '--json');
  expect(JSON.parse(stdout)).toMatchObject({
    format: 'glb',
    frames: 21,
    duration: 2,
    bytes: bytesOf('out.glb').length,
  });
  const { hips, frames } = (await loadClipFile(bytesOf('out.glb'))).clip('dash');
  expect(frames).toBe(21);
  expect(hips.at(-1)).toBeCloseTo(3.9, 0);
});

test('writes a VRMA in place, with a corrected mapping', async () => {
  expect(bake('-o', 'out.VRMA', '--in-place', '--bones', 'bones.json').stdout).toMatch(
    /121 frames at 60 Hz, in place/,
  );
  const { humanBones } = unpackGltf(bytesOf('out.VRMA')).json.extensions.VRMC_vrm_animation.humanoid;
  expect([humanBones.leftToes, humanBones.rightToes].map(Boolean)).toEqual([false, true]);
  expect(Math.abs((await loadClipFile(bytesOf('out.VRMA'))).clip().hips.at(-1))).toBeLessThan(0.3);
});

test.each([
  [['-o', 'out.fbx'], "out.fbx: can't tell what to write; end the name in .glb or .vrma"],
  [
    ['-o', './hero.glb', '--avatar', 'hero.glb'],
    './hero.glb: is one of the files being read; write to another',
  ],
])('%j is refused in one line', (args, message) => {
  const before = bytesOf('hero.glb').length;
  expect(bake(...args)).toMatchObject({ status: 1, stderr: `forestep: ${message}\n` });
  expect(bytesOf('hero.glb').length).toBe(before);
});
