// Ten minutes of random play for each seed.
// Usage, from the repository's root: npx tsx tools/companion/soak.ts [SEED...]
import { playAtRandom } from './random-play.js';

const seeds = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1001, 1002, 1003];
for (const seed of seeds) {
  const figures = Object.entries(playAtRandom(seed, 600)).map(
    ([name, value]) => `${name} ${Number(value.toFixed(4))}`,
  );
  console.log(`seed ${seed}: ${figures.join(', ')}`);
}
