import { createWriteStream } from 'node:fs';
import { readFile, realpath, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { getSystemErrorMap } from 'node:util';
import { load } from '../rig/source.js';
import { faultIn, InputError } from '../settings/input-error.js';

/** The system's own words for a failure, without the code and the call that Node puts round them. */
export function plainly(error: unknown): unknown {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? error;
}

export function read(location: string | URL): Promise<Uint8Array> {
  return readFile(location).catch((error) => Promise.reject(plainly(error)));
}

/** Refuses to read a file that the output would then take the place of. */
export async function checkSpared(output: string, input: string | URL): Promise<void> {
  const [written, wanted] = await Promise.all(
    [output, input].map((file) => realpath(file).catch(() => null)),
  );
  if (written !== null && written === wanted)
    throw new InputError('is also the output; write to another file');
}

export function readText<T>(path: string, parse: (text: string) => T): Promise<T> {
  return load(path, { read }, (bytes) => parse(new TextDecoder().decode(bytes)));
}

/** Writes beside the file and then takes its place, so a failure never damages what was there. */
export async function writeWhole(path: string, pieces: Iterable<string | Uint8Array>): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  try {
    await pipeline(pieces, createWriteStream(draft));
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw faultIn(path, plainly(error));
  }
}
