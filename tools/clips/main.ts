// Authors every clip and the blend set into clips/.
// Usage, from the repository's root: npx tsx tools/clips/main.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import { FALLS } from './actions/fall.js';
import { IDLE } from './actions/idle.js';
import { JUMPS } from './actions/jump.js';
import { LANDINGS } from './actions/land.js';
import { LEANS } from './actions/lean.js';
import { STAND } from './actions/stand.js';
import { blendSetText } from './blend-set.js';
import { additivePose } from './clip.js';
import { GAITS } from './gait/gaits.js';
import { writeVrma } from './write-vrma.js';

const clips = [IDLE, ...GAITS, additivePose('stand', STAND), ...LEANS, ...JUMPS, ...FALLS, ...LANDINGS];

mkdirSync('clips', { recursive: true });
writeFileSync('clips/blend-set.json', blendSetText(clips));
for (const clip of clips) writeFileSync(`clips/${clip.name}.vrma`, await writeVrma(clip));
console.log(`Wrote ${clips.length} clips and blend-set.json to clips/`);
