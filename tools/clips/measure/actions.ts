// Measures the recordings into the table that the stop and the idle are authored from.
// Usage, from the repository's root: npx tsx tools/clips/measure/actions.ts CMU_FOLDER ACCAD_FOLDER
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Channels, measureFrame } from './channels.js';
import { type Frame, readRecording, readStanding } from './recording.js';
import { mean, median, rounded } from './statistics.js';
import { measureStop, type StopMoment } from './stops.js';

const STOPS = ['16_08', '16_57', '127_05', '127_17', '127_18', '127_19', '127_20'];
const SWAY = 'A2_Sway';

/** Medians, since one runner who flings an arm up would carry a mean with him. */
function describeStop(folder: string): string {
  const stops = STOPS.map((name) => measureStop(readRecording(join(folder, `${name}.bvh`))));
  const lines = (Object.keys(stops[0]) as StopMoment[]).map((moment) => {
    const trunk = (['pelvisYaw', 'chestYaw', 'trunkPitch'] as const).map(
      (name) => `${name}: ${Math.round(median(stops.map((stop) => stop[moment][name])))}`,
    );
    const arms = (['armSwing', 'elbow'] as const).map((name) => {
      const pair = [0, 1].map((side) => Math.round(median(stops.map((stop) => stop[moment][name][side]))));
      return `${name}: [${pair.join(', ')}]`;
    });
    return `  ${moment}: { ${[...trunk, ...arms].join(', ')} },`;
  });
  return lines.join('\n');
}

/** How far the hips go to either side, and what a line fitted to each other channel has it do by then. */
function describeSway(frames: Frame[]): string {
  const samples = frames.map((frame) =>
    measureFrame(frame, frame.LeftFoot.clone().lerp(frame.RightFoot, 0.5)),
  );
  const centred = (name: keyof Channels): number[] => {
    const middle = mean(samples.map((sample) => sample[name]));
    return samples.map((sample) => sample[name] - middle);
  };
  const sway = centred('sway');
  const reach = (Math.max(...sway) - Math.min(...sway)) / 2;
  const fitted = (['sway', 'pelvisYaw', 'chestYaw', 'trunkRoll'] as const).map((name) => {
    const slope = mean(centred(name).map((value, i) => value * sway[i])) / mean(sway.map((x) => x * x));
    return `${name}: ${rounded(reach * slope)}`;
  });
  const stagger = mean(frames.map(({ LeftFoot, RightFoot }) => LeftFoot.z - RightFoot.z));
  return `{ ${fitted.join(', ')}, stagger: ${rounded(stagger)} }`;
}

const [cmu, accad] = process.argv.slice(2);
if (!accad) throw new Error('Name the folders that hold the CMU and the ACCAD recordings as BVH files');
writeFileSync(
  'tools/clips/actions/measured.ts',
  `// Written by tools/clips/measure/actions.ts.
import type { StopMoment, StopPosture } from '../measure/stops.js';

/**
 * Medians of ${STOPS.join(', ')} in the CMU Graphics Lab Motion Capture
 * Database (mocap.cs.cmu.edu), which was created with funding from NSF EIA-0196217.
 */
export const MEASURED_STOP: Record<StopMoment, StopPosture> = {
${describeStop(cmu)}
};

/**
 * A full shift of the weight to the left, in the units of \`Channels\`, and the metres that the left foot stands ahead.
 * From ${SWAY} in the Open Motion Project by ACCAD / The Ohio State University, CC BY 3.0.
 */
export const MEASURED_SWAY = ${describeSway(readStanding(join(accad, `${SWAY}.bvh`)))};
`,
);
