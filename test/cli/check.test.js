/** @module-tag cli */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { CLI } from '../support/browser.js';
import { takeOf } from '../support/scenes.js';
import { wildLevel } from '../support/wild-levels.js';

const cwd = mkdtempSync(join(tmpdir(), 'forestep-'));
afterAll(() => rmSync(cwd, { recursive: true, force: true }));
const write = (name, content) => writeFileSync(join(cwd, name), JSON.stringify(content));
const forestep = (...args) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8', maxBuffer: 1e8 });

write('wild.json', takeOf({ duration: 1, level: wildLevel(2) }));
const preset = { animation: { footLocking: false, groundIk: false } };
write('unplaced.json', { format: 'forestep-preset', version: 1, ...preset });
const FAULTY = ['--minutes', '0.25', '--seed', '2', '--preset', 'unplaced.json'];

test('check hands --act and --climb to the player', () => {
  const { glitches } = JSON.parse(
    forestep('check', 'wild.json', ...FAULTY, '--act', '--climb', '--json').stdout,
  );
  const entries = glitches.flatMap(({ take }) => take.input);
  for (const key of ['crouch', 'climb']) expect(entries.some((entry) => entry[key])).toBe(true);
  expect(forestep('check', '--act', 'wave,wav').stderr).toContain('unknown clip "wav"');
});

test('check lists each glitch, writes a take of it that plays, and fails above --max', () => {
  const { glitches } = JSON.parse(forestep('check', 'wild.json', ...FAULTY, '--json').stdout);
  const { stdout, stderr, status } = forestep(
    'check',
    'wild.json',
    ...FAULTY,
    '--takes',
    'found',
    '--max',
    '0',
  );
  expect(glitches.length).toBeGreaterThan(0);
  for (const { description } of glitches) expect(stdout).toContain(description);
  expect(stdout).toContain(`Glitches: ${glitches.length} in 0.25 min`);
  expect([status, stderr]).toEqual([1, expect.stringContaining('over the most allowed, 0')]);
  const names = readdirSync(join(cwd, 'found'));
  expect(names).toHaveLength(glitches.length);
  expect(forestep('run', join('found', names[0])).status).toBe(0);
  expect(forestep('check', 'wild.json', '--takes', 'found').stderr).toContain('takes of an earlier check');
});

test("check plays under a take's own settings", () => {
  write('own.json', takeOf({ duration: 1, level: wildLevel(2), preset }));
  expect(forestep('check', 'own.json', ...FAULTY.slice(0, 4)).stdout).toBe(
    forestep('check', 'wild.json', ...FAULTY).stdout,
  );
});

test("check plays a model's meshes", () => {
  const corners = Buffer.from(new Float32Array([-300, 7, -200, 0, 7, 300, 300, 7, -200]).buffer);
  write('floor.gltf', {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 3,
        type: 'VEC3',
        min: [-300, 7, -200],
        max: [300, 7, 300],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${corners.toString('base64')}` }],
  });
  const { glitches } = JSON.parse(forestep('check', 'floor.gltf', ...FAULTY, '--json').stdout);
  expect(glitches[0].take.start.position[1]).toBeCloseTo(7, 2);
});

test.for([
  [['absent.glb'], 'absent.glb: no such file'],
  [['meadw'], 'meadow'],
  [['--seed', '1.5'], 'seed: expected a whole number'],
  [['--position', '1,2'], 'Expected three numbers'],
  [['--takes', 'wild.json'], 'wild.json: file already exists'],
])('check refuses %j', ([args, words]) => {
  expect(forestep('check', ...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
});
