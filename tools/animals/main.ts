import { mkdirSync, writeFileSync } from 'node:fs';
import { ELK } from './elk.js';
import { WOLF } from './wolf.js';
import { writeClips, writeModel } from './write.js';

mkdirSync('clips/animals', { recursive: true });
for (const anatomy of [ELK, WOLF]) {
  writeFileSync(`models/${anatomy.name}.glb`, await writeModel(anatomy));
  writeFileSync(`clips/animals/${anatomy.name}.glb`, await writeClips(anatomy));
}
