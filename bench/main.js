import { cpus } from 'node:os';
import { jobs, PEER } from './jobs.js';
import { measure } from './measure.js';

const results = measure(jobs);
const ratios = {};
console.log(
  `One character-frame at 60 Hz, up to world matrices. Node ${process.version}, ${cpus()[0].model}\n`,
);
console.log(`${''.padEnd(36)}${'µs'.padStart(8)}${'garbage, B'.padStart(12)}${'peer / ours'.padStart(13)}`);
for (const [name, { microseconds, bytes }] of Object.entries(results)) {
  const ratio = results[PEER].microseconds / microseconds;
  if (name !== PEER) ratios[name] = Number(ratio.toFixed(2));
  console.log(
    `${name.padEnd(36)}${microseconds.toFixed(1).padStart(8)}${String(bytes).padStart(12)}${ratio.toFixed(2).padStart(13)}`,
  );
}
if (process.argv.includes('--json')) console.log(JSON.stringify({ results, ratios }));
