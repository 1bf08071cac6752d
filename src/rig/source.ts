import { faultIn, InputError } from '../settings/input-error.js';

/** Where a file is, or its bytes. */
export type Source = string | URL | ArrayBuffer | Uint8Array;

export interface LoadOptions {
  /** Reads a file. The default is `fetch`; in Node, pass `readFile` from `node:fs/promises`. */
  read?: (location: string | URL) => Promise<ArrayBuffer | Uint8Array>;
  /** What to call the file in messages. The default is its location. */
  name?: string;
}

/** Reads a file and hands its bytes to `parse`. Any fault on the way names the file. */
export async function load<T>(
  source: Source,
  options: LoadOptions,
  parse: (bytes: Uint8Array<ArrayBuffer>) => T | Promise<T>,
): Promise<T> {
  const located = typeof source === 'string' || source instanceof URL;
  try {
    const bytes = located ? await (options.read ?? download)(source) : source;
    return await parse(new Uint8Array(bytes as ArrayBuffer));
  } catch (error) {
    throw faultIn(options.name ?? (located ? String(source).slice(0, 300) : 'the file'), error);
  }
}

async function download(location: string | URL): Promise<ArrayBuffer> {
  if (typeof location !== 'string' && location.protocol === 'file:') {
    throw new InputError("can't be fetched; in Node, pass { read: readFile } from node:fs/promises");
  }
  const response = await fetch(location);
  if (!response.ok) throw new InputError(`the server answered ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}
