import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import * as forestep from '../../src/index.ts';
import { RECORDING, SCENES } from './scenes.js';

const recorded = JSON.parse(gunzipSync(readFileSync(RECORDING)));

/** The first value that is over 1e-6 from the recorded one, in words. */
function firstDifference(rows, expected) {
  for (const [i, row] of expected.entries()) {
    for (const [name, value] of Object.entries(row)) {
      const [was, is] = [value, rows[i][name]].map((one) => [one].flat());
      const same =
        was.length === is.length && was.every((x, k) => x === is[k] || Math.abs(x - is[k]) <= 1e-6);
      if (!same) return `row ${i}, ${name}: was ${was}, is ${is}`;
    }
  }
  return null;
}

test.each(Object.keys(recorded))(
  '%s gives the recorded signals and joints',
  { tags: 'long' },
  async (name) => {
    const rows = await SCENES[name](forestep);
    expect(rows).toHaveLength(recorded[name].length);
    expect(firstDifference(rows, recorded[name])).toBeNull();
  },
);
