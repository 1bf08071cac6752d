import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { databaseOf } from '../../../src/animation/matching/database-of.ts';
import { BoxTree, NearestFrameSearch } from '../../../src/animation/matching/search.ts';
import { loadBlendSet } from '../../../src/index.ts';
import { seeded } from '../../support/random.js';

function costsOf(features, masks, { query, weights, required, excluded }) {
  return Array.from(masks, (mask, frame) => {
    if ((mask & required) !== required || mask & excluded) return Infinity;
    const gaps = query.map((value, i) => value - features[frame * query.length + i]);
    return gaps.reduce((sum, gap, i) => sum + weights[i] * gap * gap, 0);
  });
}

function compare(features, width, masks, random, queries) {
  const tree = new BoxTree(features, width, masks);
  const search = new NearestFrameSearch(width);
  for (let n = 0; n < queries; n++) {
    const [near, spread] = [Math.floor(random(0, masks.length)), [0, 0.05, 0.5, 3][n % 4]];
    for (let i = 0; i < width; i++) {
      search.query[i] = features[near * width + i] + random(-spread, spread);
      search.weights[i] = Math.max(0, random(-0.5, 4));
    }
    const cost = n % 5 === 0 ? random(0, 2) : Infinity;
    Object.assign(search, { required: n % 3, excluded: n % 7 < 3 ? 4 : 0, cost });
    const costs = costsOf(features, masks, search);
    const least = Math.min(...costs);
    const found = search.run(tree);
    expect(search.cost).toBe(Math.min(cost, least));
    if (least < cost) expect(costs[found]).toBe(least);
    else expect(found).toBe(-1);
  }
}

test.for([1, 2, 16, 17, 33, 1000])(
  'the search finds the very cost that brute force does, in %i frames',
  (frames) => {
    const random = seeded(frames);
    // Whole numbers make many frames alike, as a held pose does.
    const features = Float32Array.from({ length: 5 * frames }, (_, i) =>
      i % 5 < 3 ? Math.round(random(0, 2)) : random(),
    );
    const masks = Int32Array.from({ length: frames }, () => random(0, 8));
    compare(features, 5, masks, random, 200);
  },
);

test('and in the default database, under any weights', async () => {
  const { tree } = databaseOf(await loadBlendSet(undefined, { read: readFile }));
  compare(tree.rows, tree.width, tree.masks, seeded(1), 200);
});
