import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Option } from 'commander';
import type { BuildFailure, Loader, Plugin } from 'esbuild';
import type { AnyMove } from '../movement/move.js';
import type { OwnMoves } from '../movement/move-set.js';
import { movesExportedBy } from '../movement/moves-module.js';
import { faultIn, InputError } from '../settings/input-error.js';
import { read } from './files.js';

/** A game's own moves, from the module that the user names. */
export interface MovesModule {
  readonly own: OwnMoves;
  /** Each move's name and clips, with their locations on this disk. */
  readonly clipFiles: readonly Pick<AnyMove, 'name' | 'clips'>[];
  /** The module and all that it imports, as one that runs in Node and in a browser. */
  readonly code: string;
}

export function movesOption(): Option {
  return new Option('--moves <module>', "a TypeScript or JavaScript module that exports your game's moves");
}

/** Bundles and runs a module. Without one there are no moves. */
export async function loadMovesModule(path: string | undefined): Promise<MovesModule> {
  if (path === undefined) return { own: {}, clipFiles: [], code: '' };
  try {
    await read(path);
    const code = await bundle(resolve(path));
    const own = movesExportedBy(await evaluate(code));
    const locate = (source: unknown): unknown =>
      typeof source !== 'string'
        ? source
        : source.startsWith('file:')
          ? new URL(source)
          : join(dirname(path), source);
    const clipFiles = (own.moves ?? []).map(({ name, clips = {} }) => ({
      name,
      clips: Object.fromEntries(
        Object.entries(clips).map(([clip, source]) => [clip, locate(source) as typeof source]),
      ),
    }));
    return { own, clipFiles, code };
  } catch (error) {
    throw faultIn(path, error);
  }
}

/** Runs a bundle from a file, so that a stack trace has the user's own files and lines. */
async function evaluate(code: string): Promise<Record<string, unknown>> {
  const folder = await mkdtemp(join(tmpdir(), 'forestep-'));
  try {
    await writeFile(join(folder, 'moves.mjs'), code);
    process.setSourceMapsEnabled(true);
    return await import(pathToFileURL(join(folder, 'moves.mjs')).href);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** In a bundle, every `import.meta.url` would otherwise be the bundle's own. */
const keepLocations: Plugin = {
  name: 'keep-locations',
  setup(build) {
    build.onLoad({ filter: /\.[cm]?[jt]sx?$/ }, async ({ path }) => {
      const text = await readFile(path, 'utf8');
      if (!text.includes('import.meta.url')) return null;
      const { code } = await build.esbuild.transform(text, {
        loader: extname(path).replace(/^\.[cm]?/, '') as Loader,
        define: { 'import.meta.url': JSON.stringify(pathToFileURL(path)) },
        sourcefile: path,
        sourcemap: 'inline',
      });
      return { contents: code };
    });
  },
};

async function bundle(entry: string): Promise<string> {
  const { build } = await import('esbuild');
  const ours = fileURLToPath(new URL('../index.js', import.meta.url));
  try {
    const { outputFiles } = await build({
      entryPoints: [entry],
      bundle: true,
      write: false,
      format: 'esm',
      logLevel: 'silent',
      alias: { forestep: ours },
      plugins: [keepLocations],

      sourcemap: 'inline',
      sourceRoot: `${pathToFileURL('.')}/`,
    });
    return outputFiles[0].text;
  } catch (error) {
    const [first] = (error as BuildFailure).errors ?? [];
    if (!first) throw error;
    const place = first.location ? `${first.location.file}, line ${first.location.line}: ` : '';
    throw new InputError(place + first.text, { cause: error });
  }
}
