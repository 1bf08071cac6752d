import { extname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import {
  DESIGN,
  type Design,
  type ExperimentRow,
  type Run,
  runsOf,
  tabulate,
} from '../analysis/experiment/experiment.js';
import { plotOf } from '../analysis/experiment/plot.js';
import { csvOf, tablesOf, verdictOf } from '../analysis/experiment/report.js';
import { COMPANION } from '../character/companion-settings.js';
import { InputError } from '../settings/input-error.js';
import { checkSpared, readPreset, writeWhole } from './files.js';

interface Options extends Omit<Design, 'preset'> {
  preset?: string;
  json?: boolean;
  output?: string[];
}

interface ExperimentResult {
  design: Design;
  rows: ExperimentRow[];
  runs: Run[];
}

const WRITERS: Record<string, (result: ExperimentResult) => string> = {
  '.csv': ({ rows }) => csvOf(rows),
  '.svg': ({ rows }) => plotOf(rows),
  '.json': (result) => `${JSON.stringify(result)}\n`,
};

function within(least: number, most: number, kind: 'number' | 'whole number'): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : Number.NaN;
    if (value >= least && value <= most && (kind === 'number' || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Expected a ${kind} from ${least} to ${most}.`);
  };
}

function radii(text: string): number[] {
  const { min, max } = COMPANION.yield.radius;
  const values = [...new Set(text.split(',').map(within(min, max, 'number')))];
  if (values.length > 50) throw new InvalidArgumentError('Expected up to 50 radii.');
  return values.sort((a, b) => a - b);
}

export function addExperiment(program: Command): void {
  program
    .command('experiment')
    .description("compare the companion's ways of yielding, route by route")
    .option(
      '--seeds <count>',
      'runs of each route under each policy',
      within(1, 1000, 'whole number'),
      DESIGN.seeds,
    )
    .option('--first-seed <seed>', 'the seed of the first', within(0, 1e9, 'whole number'), DESIGN.firstSeed)
    .option(
      '--noise <degrees>',
      "standard deviation of the stick's direction",
      within(0, 45, 'number'),
      DESIGN.noise,
    )
    .option('--radii <metres,...>', 'the proximity radii to sweep', radii, [...DESIGN.radii])
    .option('--preset <file>', 'a preset to run it under')
    .option('--json', 'print the rows, and every run with its events, as one JSON object')
    .option(
      '-o, --output <file>',
      'write a .csv of the rows, an .svg plot or the .json; may be given more than once',
      (file: string, files: string[] = []) => [...files, file],
    )
    .action(experiment);
}

async function experiment({ json, output = [], preset, ...options }: Options): Promise<void> {
  for (const file of output) {
    if (!WRITERS[extname(file).toLowerCase()])
      throw new InputError(`${file}: can't tell what to write; end the name in .csv, .svg or .json`);
    checkSpared(file, preset);
  }
  const design = {
    ...options,
    preset: preset === undefined ? undefined : await readPreset(preset),
  };
  const runs = [...runsOf(design)];
  const result = { design, rows: tabulate(runs), runs };
  const summary = [...tablesOf(result.rows), verdictOf(result.rows), ''].join('\n');
  process.stdout.write(json ? WRITERS['.json'](result) : summary);
  for (const file of output) {
    await writeWhole(file, [WRITERS[extname(file).toLowerCase()](result)]);
    if (!json) console.log(`Wrote ${file}`);
  }
}
