import { BLEND_SET_FORMAT } from '../../../animation/blend-set-file.js';
import type { Database } from '../../../animation/matching/database.js';
import { DATABASE_FILE, parseDatabase } from '../../../animation/matching/database-file.js';
import { databaseOf } from '../../../animation/matching/database-of.js';
import { CLIP_FILE, parseRecipe, RECIPE_FORMAT } from '../../../animation/matching/recipe.js';
import { omissionsOf, sizeOf } from '../../../animation/matching/report.js';
import { baseNameOf, load } from '../../../rig/source.js';
import { faultIn, InputError } from '../../../settings/input-error.js';
import { parseJson } from '../../../settings/json-file.js';
import type { Host, Scenario } from '../../extension.js';
import type { BuildNews, Built, Order } from './worker.js';

interface Opened {
  taken: readonly File[];
  message: string;
}

/** The database that the user has dropped or had built, which plays in place of the blend set's. */
export class Shelf {
  dropped: { name: string; notes: string[]; putBack(): void } | null = null;

  constructor(
    private readonly host: Host,
    /** Where to show a database when a recorded track is on the timeline. */
    private readonly tour: Scenario,
  ) {}

  /** A's. */
  get database(): Database | null {
    const { matcher } = this.host.playback.character;
    return matcher && databaseOf(matcher.set);
  }

  /** Takes a database, a recipe with its clips, or a folder whose clips are all BVH. A blend set's files are its own. */
  async open(files: readonly File[]): Promise<Opened | null> {
    const documents = await Promise.all(
      files
        .filter(({ name }) => /\.json$/i.test(name))
        .map(async (file) => ({ file, data: await jsonIn(file) })),
    );
    if (documents.some(({ data }) => data.format === BLEND_SET_FORMAT)) return null;
    const stored = files.findLast(({ name }) => DATABASE_FILE.test(name));
    const recipe = documents.find(({ data }) => data.format === RECIPE_FORMAT);
    const clips = files.filter(({ name }) => CLIP_FILE.test(name)).sort((a, b) => (a.name < b.name ? -1 : 1));
    const isFolder = clips.length > 1 && clips.every(({ name }) => /\/.*\.bvh$/i.test(name));
    // A folder of recordings tends to hold an index and a read-me too.
    const taken = files.filter(
      (file) =>
        file === recipe?.file ||
        clips.includes(file) ||
        DATABASE_FILE.test(file.name) ||
        /\/.*\.(?!json$|vrm$|csv$)\w+$/i.test(file.name),
    );
    if (recipe) {
      const { name } = recipe.file;
      const parsed = await load(new Uint8Array(), { name }, () => parseRecipe(recipe.data));
      return { taken, message: await this.build(name, { recipe: parsed, files: [...files], strict: true }) };
    }
    if (isFolder) {
      const order = {
        recipe: { clips: clips.map(({ name }) => ({ file: name })) },
        files: clips,
        strict: false,
      };
      return { taken, message: await this.build(clips[0].name.split('/')[0], order) };
    }
    if (!stored) return null;
    const database = await load(stored.name, { read: () => stored.arrayBuffer() }, parseDatabase);
    return { taken: [stored], message: this.use(stored.name, database, []) };
  }

  putBack(): void {
    this.dropped?.putBack();
    this.dropped = null;
    this.host.rerun();
  }

  private async build(name: string, order: Order): Promise<string> {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const { bytes, leftOut, skipped } = await new Promise<Built>((done, fail) => {
      worker.onerror = ({ message }): void =>
        fail(faultIn(name, message ?? "the database couldn't be built"));
      worker.onmessage = ({ data }: MessageEvent<BuildNews>): void => {
        if ('built' in data) done(data.built);
        else if ('fault' in data) fail(new InputError(`${name}: ${data.fault}`));
        else this.host.tell(`Building a database of ${name}: ${data.done + 1} of ${data.total}`);
      };
      worker.postMessage(order);
    }).finally(() => worker.terminate());
    const database = await load(bytes, { name }, parseDatabase);
    const passed = skipped.length > 0 ? `\nPassed over ${skipped.length}, such as ${skipped[0]}` : '';
    return this.use(name, database, [...skipped, ...omissionsOf(leftOut)]) + passed;
  }

  private use(name: string, database: Database, notes: string[]): string {
    this.dropped?.putBack();
    if (!this.host.playback.character.matcher) this.host.open(this.tour);
    const set = this.host.playback.character.matcher?.set;
    // Sets that are edited later fall back on Forestep's own, so they find it there.
    const stocks = [set?.stock, set?.stock.ours?.stock].flatMap((stock) => stock ?? []);
    const before = stocks.map((stock) => stock.database);
    for (const stock of stocks) stock.database = database;
    const putBack = (): void => {
      for (const [i, stock] of stocks.entries()) stock.database = before[i];
    };
    this.dropped = { name: baseNameOf(name).replace(/\.(fsdb|json)$/i, ''), notes, putBack };
    this.host.configure({ animation: { animator: 'matching' } });
    this.host.rerun();
    return `Matching against ${name}: ${sizeOf(database)}`;
  }
}

/** A file that isn't JSON is left for the studio to complain of. */
function jsonIn(file: File): Promise<{ format?: unknown }> {
  return file
    .text()
    .then((text) => Object(parseJson(text)))
    .catch(() => ({}));
}
