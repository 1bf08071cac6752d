#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../settings/input-error.js';
import { analyze } from './analyze.js';
import { run } from './run.js';
import { studio } from './studio.js';

function positive(text: string): number {
  const value = Number(text);
  if (value > 0 && value < Infinity) return value;
  throw new InvalidArgumentError('Expected a number above 0.');
}

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65536) return Number(text);
  throw new InvalidArgumentError('Expected a whole number from 0 to 65535.');
}

const program = new Command('forestep')
  .description('A motion controller that tells the animation what is about to happen.')
  .version(createRequire(import.meta.url)('../../package.json').version)
  .configureOutput({ outputError: (text, write) => write(`${text.trim().replaceAll('\n', ' ')}\n`) });

function withOutput(command: Command): Command {
  return command
    .option('--json', 'print the frames as one JSON object')
    .option('-o, --output <file>', 'write the frames to a .json or .csv file');
}

withOutput(
  program
    .command('run')
    .description('play a take')
    .argument('<take>', 'a take file')
    .option('--hz <rate>', 'frames a second', positive, 60)
    .option('--preset <file>', "a preset to lay over the take's own")
    .option('--avatar <file>', 'a VRM in place of the mannequin')
    .option('--clips <file>', "a blend set in place of Forestep's own")
    .addOption(
      new Option('--animator <kind>', 'what turns signals into poses').choices(['blend']).default('blend'),
    )
    .option('--joints', 'add the world position of each humanoid bone'),
).action(run);

withOutput(
  program
    .command('analyze')
    .description('read signals from the history of a recorded path')
    .argument('<file>', 'a BVH, or a CSV with columns t, x, y, z and perhaps yaw')
    .option('--scale <metres>', 'metres in one unit of the file', positive)
    .option('--preset <file>', 'a preset whose history settings to use'),
).action(analyze);

program
  .command('studio')
  .description('serve the studio on 127.0.0.1')
  .option('--port <number>', 'the port; 0 takes any free one', port, 5180)
  .option('--json', 'print the address as one JSON object')
  .action(studio);

try {
  await program.parseAsync();
} catch (error) {
  // A reader such as `head` may leave before the output ends.
  if ((error as NodeJS.ErrnoException).code !== 'EPIPE') {
    if (!(error instanceof InputError)) throw error;
    console.error(`forestep: ${error.message}`);
    process.exitCode = 1;
  }
}
