// Measures the CMU recordings into the table that the gaits are authored from.
// Usage, from the repository's root: npx tsx tools/clips/measure/main.ts FOLDER_OF_BVH_FILES
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fitHarmonics, type Harmonics } from '../harmonics.js';
import type { Channels } from './channels.js';
import { type Cycle, findCycles } from './cycles.js';
import { mirrorRecording, readRecording } from './recording.js';
import { mean, rounded } from './statistics.js';

const RECORDINGS = {
  slowWalk: ['07_04', '16_15', '16_31'],
  walk: ['02_01', '07_12', '16_15', '16_21', '16_31'],
  jog: ['02_03', '09_01', '16_35', '16_45'],
  run: ['09_01', '16_45', '16_55', '127_06'],
};

const LIMB_HARMONICS: Partial<Channels> = { thigh: 4, knee: 4, foot: 4, armSwing: 2, elbow: 2 };
/** In a symmetric gait these repeat every step, and the trunk's other channels change sign every step. */
const EVERY_STEP = ['rise', 'surge', 'trunkPitch'];

function averageCurve(recordings: Cycle[][], name: keyof Channels): Harmonics {
  // Each recording counts once, however many cycles it holds.
  const curve = recordings[0][0].samples.map((_, i) =>
    mean(recordings.map((cycles) => mean(cycles.map((cycle) => cycle.samples[i][name])))),
  );
  const limb = LIMB_HARMONICS[name];
  if (limb) return fitHarmonics(curve, limb);
  const parity = EVERY_STEP.includes(name) ? 0 : 1;
  return fitHarmonics(curve, 2 + parity).map((value, i) => (Math.ceil(i / 2) % 2 === parity ? value : 0));
}

function describe(folder: string, gait: string, names: string[]): string {
  const recordings = names.map((name) => {
    const frames = readRecording(join(folder, `${name}.bvh`));
    const cycles = [...findCycles(frames), ...findCycles(mirrorRecording(frames))];
    if (cycles.length === 0) throw new Error(`${name}.bvh holds no whole cycle`);
    return cycles;
  });
  const figure = (name: 'speed' | 'duration' | 'leg'): number =>
    rounded(mean(recordings.map((cycles) => mean(cycles.map((cycle) => cycle[name])))));
  const channels = Object.keys(recordings[0][0].samples[0]) as (keyof Channels)[];
  return [
    `  // ${recordings.flat().length} cycles of ${names.join(', ')}.`,
    `  // Means: ${figure('speed')} m/s, ${figure('duration')} s a cycle, legs of ${figure('leg')} m.`,
    `  ${gait}: {`,
    ...channels.map((name) => `    ${name}: [${averageCurve(recordings, name).map(rounded).join(', ')}],`),
    '  },',
  ].join('\n');
}

const folder = process.argv[2];
if (!folder) throw new Error('Name the folder that holds the CMU recordings as BVH files');
writeFileSync(
  'tools/clips/gait/measured.ts',
  `// Written by tools/clips/measure/main.ts. Mean curves over a cycle that starts at left-foot touchdown.
// Measured on the CMU Graphics Lab Motion Capture Database (mocap.cs.cmu.edu), which was created with
// funding from NSF EIA-0196217.
import type { Harmonics } from '../harmonics.js';
import type { Channels } from '../measure/channels.js';

export const MEASURED = {
${Object.entries(RECORDINGS)
  .map(([gait, names]) => describe(folder, gait, names))
  .join('\n')}
} satisfies Record<string, Channels<Harmonics>>;
`,
);
