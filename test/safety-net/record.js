// Usage: node test/safety-net/record.js PATH/dist/index.js. Records the frames that a build of the library gives.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { RECORDING, SCENES } from './scenes.js';

const forestep = await import(pathToFileURL(process.argv[2]));
const scenes = {};
for (const [name, play] of Object.entries(SCENES)) scenes[name] = await play(forestep);
const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(7)) : value);
writeFileSync(RECORDING, gzipSync(JSON.stringify(scenes, rounded)));
