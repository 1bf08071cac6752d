// Authors every clip and the blend set into clips/, and the example's own clip into examples/.
// Usage, from the repository's root: npx tsx tools/clips/main.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import { BRACE } from './actions/brace.js';
import { DEATH } from './actions/death.js';
import { ENTRIES } from './actions/entry.js';
import { FALLS } from './actions/fall.js';
import { GLIDES } from './actions/glide.js';
import { IDLE } from './actions/idle.js';
import { JUMPS } from './actions/jump.js';
import { LANDINGS } from './actions/land.js';
import { LEANS } from './actions/lean.js';
import { PIVOTS } from './actions/pivot.js';
import { REACTIONS } from './actions/react.js';
import { ROLL } from './actions/roll.js';
import { STAND } from './actions/stand.js';
import { STARTS } from './actions/start.js';
import { STOPS } from './actions/stop.js';
import { SWIMS } from './actions/swim.js';
import { SWORD_CLIPS } from './actions/sword.js';
import { TREAD } from './actions/tread.js';
import { WALL_SLIDE } from './actions/wall-slide.js';
import { WAVE } from './actions/wave.js';
import { blendSetText } from './blend-set.js';
import { additivePose } from './clip.js';
import { COMPANION_CLIPS } from './companion/clips.js';
import { CROUCH_CLIPS } from './crouch/clips.js';
import { GAITS } from './gait/gaits.js';
import { LADDER } from './traversal/ladder.js';
import { MANTLES } from './traversal/mantles.js';
import { VAULTS } from './traversal/vaults.js';
import { writeVrma } from './write-vrma.js';

const clips = [
  IDLE,
  ...GAITS,
  additivePose('stand', STAND),
  ...LEANS,
  ...JUMPS,
  ...FALLS,
  ...LANDINGS,
  ...GLIDES,
  ...REACTIONS,
  ...ENTRIES,
  TREAD,
  ...SWIMS,
  BRACE,
  ...STOPS,
  ...STARTS,
  ...PIVOTS,
  WAVE,
  ...COMPANION_CLIPS,
  ...CROUCH_CLIPS,
  ROLL,
  ...SWORD_CLIPS,
  DEATH,
  ...VAULTS,
  ...MANTLES,
  LADDER,
];

mkdirSync('clips', { recursive: true });
writeFileSync('clips/blend-set.json', blendSetText(clips));
for (const clip of clips) writeFileSync(`clips/${clip.name}.vrma`, await writeVrma(clip));
writeFileSync('examples/wall-slide.vrma', await writeVrma(WALL_SLIDE));
console.log(`Wrote ${clips.length} clips and blend-set.json to clips/`);
