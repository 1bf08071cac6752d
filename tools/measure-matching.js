// Prints the foot drift, pops and switches of motion matching over every route: npx tsx tools/measure-matching.js [SET]
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { loadBlendSet } from '../src/index.ts';
import { MATCHING, median, switchRate, watch } from '../test/animation/matching/watch.js';
import { routes, walk } from '../test/support/routes.js';
import { SKINNED_AVATARS, sample } from '../test/support/samples.js';
import { between, dressed, largest } from '../test/support/scenes.js';

const [set] = process.argv.slice(2);
const clips = set && (await loadBlendSet(set, { read: readFile }));
const avatars = SKINNED_AVATARS.map((name) => sample({ skip() {} }, name)).filter(existsSync);
const cm = (metres) => Number((100 * metres).toFixed(1));
const rows = {};
for (const path of [undefined, ...avatars]) {
  const options = { ...(await dressed(path)), ...(clips && { clips }), preset: MATCHING };
  const walks = [0, 0.11, 0.23].flatMap((shift) =>
    Object.values(routes(shift)).map((take) => walk(take, options)),
  );
  const drifts = walks.flatMap(({ plants }) => plants.map(({ drift }) => drift));
  const moving = walks.flatMap(({ frames }) => frames).filter(({ velocity }) => Math.hypot(...velocity) > 0);
  const strays = moving.map(({ joints: { hips }, position }) =>
    Math.hypot(hips[0] - position[0], hips[2] - position[2]),
  );
  const runs = [3, 4, 5].map((speed) =>
    watch({ duration: 12, input: [{ t: 0, move: [0, speed / 5] }] }, options),
  );
  rows[basename(path ?? 'mannequin')] = {
    'median drift, cm': cm(median(drifts)),
    'worst drift': cm(largest(drifts)),
    'worst pop': cm(largest(walks.map(({ worldPop }) => worldPop))),
    'worst hand pop': cm(largest(walks.map(({ handPop }) => handPop))),
    'hips off': cm(largest(strays)),
    'matched, %': Math.round((100 * moving.filter(({ blend }) => !blend.locomotion).length) / moving.length),
    'switches /s': largest(runs.map((frames) => switchRate(between(frames, 2)))),
  };
}
console.table(rows);
