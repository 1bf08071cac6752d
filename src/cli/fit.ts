import type { Command } from 'commander';
import { readBvhBody } from '../analysis/bvh-body.js';
import {
  type Example,
  type Fit,
  type FitCandidate,
  fitWeights,
  type Goals,
  presetFor,
} from '../analysis/fit.js';
import { resolvePreset } from '../character/settings.js';
import { InputError } from '../settings/input-error.js';
import { formatPreset } from '../take/preset.js';
import { positive } from './arguments.js';
import { checkSpared, readPreset, readText, writeWhole } from './files.js';
import type { OutputOptions } from './output.js';

interface FitCommandOptions extends OutputOptions, Goals {
  scale?: number;
  preset?: string;
}

async function fit(paths: string[], options: FitCommandOptions): Promise<void> {
  const { delay, swing, scale, json, output } = options;
  if (output !== undefined && !/\.json$/i.test(output))
    throw new InputError(`${output}: a preset's name ends in .json`);
  checkSpared(output, ...paths, options.preset);
  const preset = await readPreset(options.preset);
  const examples: Example[] = [];
  for (const path of paths) {
    const { points, notes, body } = await readText(path, (text) => readBvhBody(text, scale));
    const usable = !body.leans.every(Number.isNaN);
    for (const note of usable
      ? notes
      : ['left out: it shows no two-legged body travelling for a whole stride'])
      console.error(`${path}: note: ${note}`);
    examples.push({ points, leans: body.leans });
  }

  const search = fitWeights({ preset, examples, goals: { delay, swing } });
  let step = search.next();
  for (; !step.done; step = search.next())
    if (process.stderr.isTTY)
      process.stderr.write(step.value < 1 ? `\r${Math.round(100 * step.value)}%` : '\r    \r');
  const text = formatPreset(resolvePreset(presetFor(step.value.best), resolvePreset(preset)));
  if (output) await writeWhole(output, [text]);
  if (json) console.log(JSON.stringify({ ...step.value, preset: JSON.parse(text) }));
  else console.log([...summarise(step.value), ...(output ? [`Wrote ${output}`] : [])].join('\n'));
}

function summarise({ present, best, meetsGoals, front }: Fit): string[] {
  const line = (label: string, { window, bias, delay, swing, error }: FitCandidate): string =>
    label.padEnd(10) +
    [
      `${window} s`,
      `${bias}`,
      delay === null ? 'never' : `${delay.toFixed(3)} s`,
      `±${swing.toFixed(1)}°`,
      error === null ? '' : `${error.toFixed(2)}°`,
    ]
      .map((cell) => cell.padStart(10))
      .join('')
      .trimEnd();
  const heads = ['window', 'bias', 'delay', 'swing', ...(best.error === null ? [] : ['error'])];
  const some = front.filter((_, i) => i % Math.ceil(front.length / 8) === 0);
  return [
    ''.padEnd(10) + heads.map((head) => head.padStart(10)).join(''),
    line('Present', present),
    line(meetsGoals ? 'Best' : 'Nearest', best),
    ...(meetsGoals ? [] : ['No weights meet the goals, so the nearest are taken.']),
    ...(best.flickWindow === present.flickWindow
      ? []
      : [`It widens the flicks' window to ${best.flickWindow} s.`]),
    'The trade between delay and steadiness:',
    ...some.map((one) => line('', one)),
  ];
}

export function addFit(program: Command): void {
  program
    .command('fit')
    .description("search the lean's history weights, for goals or to follow real bodies")
    .argument('[recordings...]', 'BVH files whose real lean to follow')
    .option('--delay <seconds>', 'the longest that half the lean of a turn may take', positive)
    .option('--swing <degrees>', 'the most that flicks or a trembling stick may swing the lean', positive)
    .option('--scale <metres>', 'metres in one unit of the recordings', positive)
    .option('--preset <file>', 'the settings to start from')
    .option('--json', 'print every candidate as one JSON object')
    .option('-o, --output <file>', 'write the best as a preset')
    .action(fit);
}
