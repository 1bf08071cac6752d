/** @module-tag cli */
import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Papa from 'papaparse';
import { afterAll, describe, expect, test } from 'vitest';
import { readCsvTrack } from '../../src/analysis/csv-track.ts';
import { deliver } from '../../src/cli/output.ts';
import { CLI } from '../support/browser.js';
import { takeOf } from '../support/scenes.js';
import { bvhOf, CSV, pathOf } from './files.js';

const cwd = mkdtempSync(join(tmpdir(), 'forestep-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const at = (name) => join(cwd, name);
const write = (name, content) =>
  writeFileSync(at(name), typeof content === 'string' ? content : JSON.stringify(content));
const textOf = (name) => readFileSync(at(name), 'utf8');
/** With a small heap, so that a refusal which comes only after the memory is spent fails. */
const forestep = (...args) =>
  spawnSync(process.execPath, ['--max-old-space-size=150', CLI, ...args], { cwd, encoding: 'utf8' });

write('take.json', takeOf({ duration: 0.5, input: [{ t: 0, move: [0, 1] }] }));
write('track.csv', CSV);

describe('past a limit the refusal is one line, in little memory', { tags: 'long' }, () => {
  for (const name of ['huge.json', 'huge.csv', 'huge.vrm']) {
    write(name, '');
    truncateSync(at(name), name === 'huge.vrm' ? 1.5e9 : 4e8);
  }
  write('crowd.json', takeOf({ duration: 600, herd: { count: 5000 } }));
  write('promise.bvh', bvhOf().replace('Frames: 8', 'Frames: 1000000'));
  test.each([
    [['run', 'huge.json'], 'huge.json: it is over 256 MB'],
    [['analyze', 'huge.csv'], 'huge.csv: it is over 256 MB'],
    [['run', 'take.json', '--avatar', 'huge.vrm'], 'huge.vrm: it is over 1000 MB'],
    [['run', 'crowd.json'], 'crowd.json: herd: 5000 animals for 36001 frames are over'],
    [['analyze', 'promise.bvh'], 'expected frame 9 of 1000000'],
  ])('%j', (args, message) => {
    const { status, stderr } = forestep(...args);
    expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(message)]]);
  });

  test.each([
    [`t,x,y,z\n${'0,0,0,0\n'.repeat(1.1e6)}`, 'it has over 1000000 rows'],
    [`t,x,y,z\n${','.repeat(1e7)}`, 'row 2: it is over 100000 characters long'],
  ])('a CSV: %#', (text, message) => {
    expect(() => readCsvTrack(text)).toThrow(message);
  });
});

describe.skipIf(process.platform === 'win32')('writing', () => {
  const walk = fileURLToPath(pathOf('clips/walk.vrma'));
  test.each([
    ['run', 'take.json', '-o', 'kept.csv'],
    ['analyze', 'track.csv', '-o', 'kept.json'],
    ['bake', 'take.json', '-o', 'kept.vrma'],
    ['fit', '--delay', '0.3', '-o', 'kept.json'],
    ['database', walk, '-o', 'kept.fsdb'],
    ['database', walk, '--fit', 'kept.json'],
    ['experiment', '--seeds', '1', '--radii', '1', '-o', 'kept.svg'],
  ])('%s that finds no room leaves the old file whole, and no draft: %#', (...args) => {
    const name = args.at(-1);
    write(name, 'the work of a week');
    const before = readdirSync(cwd);
    // The shell lets its child make no file longer than nothing.
    const { status, stderr } = spawnSync(
      'sh',
      ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, CLI, ...args],
      {
        cwd,
        encoding: 'utf8',
      },
    );
    expect([status, stderr]).toEqual([1, expect.stringContaining(`${name}: file too large`)]);
    expect([textOf(name), readdirSync(cwd)]).toEqual(['the work of a week', before]);
  });

  test('never takes the place of an input that is reached by a link', () => {
    symlinkSync('.', at('here'));
    const before = textOf('track.csv');
    expect(forestep('analyze', 'track.csv', '-o', 'here/track.csv').stderr).toContain(
      'is one of the files being read',
    );
    expect(textOf('track.csv')).toBe(before);
  });

  test('keeps a link a link, and a private file private', () => {
    write('private.csv', '');
    chmodSync(at('private.csv'), 0o600);
    symlinkSync('private.csv', at('latest.csv'));
    forestep('analyze', 'track.csv', '-o', 'latest.csv');
    expect([lstatSync(at('latest.csv')).isSymbolicLink(), statSync(at('private.csv')).mode & 0o777]).toEqual([
      true,
      0o600,
    ]);
    expect(textOf('private.csv')).toMatch(/^t,position\.x/);
  });
});

describe('an exported CSV', () => {
  const tableOf = (name) =>
    Papa.parse(textOf(name), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;

  test('has a column for each number of each elk', () => {
    write('herd.json', takeOf({ duration: 1, herd: { count: 6, center: [0, 9] } }));
    const { herd } = JSON.parse(forestep('run', 'herd.json', '--hz', '1', '--json', '-o', 'herd.csv').stdout)
      .frames[1];
    const row = tableOf('herd.csv')[1];
    expect(herd.map((_, i) => ['x', 'z', 'vx', 'vz'].map((part) => row[`herd.${i}.${part}`]))).toEqual(herd);
  });

  test('keeps names as text, and negative numbers as numbers', async () => {
    const names = ['=1+1', '+A1', '-A1', '@SUM(A1)', '\t=1', '=1+1\n2'];
    const frames = names.map((name) => ({ [name]: 1, goal: name, lean: -1.5 }));
    await deliver({ frames }, [], { output: at('names.csv') });
    const cells = Papa.parse(textOf('names.csv')).data.flat();
    expect(cells.filter((cell) => /^[-=+@\t\r]/.test(cell))).toEqual(names.map(() => '-1.5'));
    expect(cells).toContain("'=1+1\n2");
  });
});
