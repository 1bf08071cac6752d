import { createReadStream, createWriteStream, realpathSync } from 'node:fs';
import { readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { getSystemErrorMap } from 'node:util';
import type { Preset } from '../character/settings.js';
import { checkSize, decodeText, load, MAX_BYTES } from '../formats/source.js';
import { faultIn, InputError } from '../settings/input-error.js';
import { parsePreset } from '../take/preset.js';

/** The system's own words for a failure, without the code and the call that Node puts round them. */
export function plainly(error: unknown): unknown {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? error;
}

/** A file's bytes. Its size is looked at first; a pipe or a device has none, and is read only up to the limit. */
export async function read(location: string | URL, most = MAX_BYTES.binary): Promise<Uint8Array> {
  try {
    const stats = await stat(location);
    checkSize(stats.size, most);
    if (stats.isFile()) return await readFile(location);
    const bytes = Buffer.concat(await createReadStream(location, { end: most }).toArray());
    checkSize(bytes.length, most);
    return bytes;
  } catch (error) {
    throw plainly(error);
  }
}

/** Whether two paths lead to one existing file, through any links. */
function isSameFile(a: string | URL, b: string | URL): boolean {
  try {
    return realpathSync.native(a) === realpathSync.native(b);
  } catch {
    return false;
  }
}

/** Refuses an output that would take the place of an input. */
export function checkSpared(output: string | undefined, ...inputs: (string | URL | undefined)[]): void {
  if (output && inputs.some((input) => input && isSameFile(input, output)))
    throw new InputError(`${output}: is one of the files being read; write to another`);
}

export async function readPreset(path: string | undefined): Promise<Preset> {
  return path === undefined ? {} : readText(path, parsePreset);
}

export function readText<T>(path: string, parse: (text: string) => T): Promise<T> {
  return load(path, { read: (location) => read(location, MAX_BYTES.text) }, (bytes) =>
    parse(decodeText(bytes)),
  );
}

/** Writes beside the file and then takes its place, so a failure never damages what was there. */
export async function writeWhole(path: string, pieces: Iterable<string | Uint8Array>): Promise<void> {
  // A link stays a link, and the file keeps its permissions.
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => null);
  const draft = `${target}.${process.pid}.part`;
  try {
    await pipeline(pieces, createWriteStream(draft, { mode: old?.mode, flush: true }));
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw faultIn(path, plainly(error));
  }
}
