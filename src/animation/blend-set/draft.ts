import type { ClipFile } from '../../formats/clip-file.js';
import { InputError } from '../../settings/input-error.js';
import type { BlendSample, BlendSet, BlendSetSources } from './blend-set.js';
import { buildBlendSet } from './build.js';
import { ClipResolver } from './clip-resolver.js';
import { type ClipEntry, fileKeyOf, formatBlendSet, OURS, type SampleEntry, type SpaceName } from './file.js';
import { entriesOf, guessBlendSet } from './guess.js';

/** A blend set that is being edited. Each edit gives a new `set` without reading a file; a bad one changes nothing. */
export class BlendSetDraft {
  set: BlendSet;
  private sources: BlendSetSources;
  private added = new Map<string, ClipFile>();
  /** Every animation of the added files, whether the set uses it or not. */
  private spare = new Map<string, ClipEntry>();

  /** `ours` is what `loadBlendSet()` gives. Without `from`, the draft starts as that. */
  constructor(
    private readonly ours: BlendSet,
    from: BlendSet = ours,
  ) {
    const fresh = from === ours;
    this.sources = {
      ours,
      files: new Map(fresh ? [] : from.sources.files),
      made: new Map(fresh ? [] : from.sources.made),
      database: from.sources.database,
    };
    this.set = buildBlendSet(fresh ? { clips: {}, spaces: {}, layers: {} } : from.data, this.sources);
  }

  /** What a sample can be given: the user's clips, and then ours. */
  get clipNames(): string[] {
    const own = new Set([...Object.keys(this.set.data.clips), ...this.spare.keys()]);
    return [...own, ...this.ours.clipNames.map((name) => OURS + name)];
  }

  /** In a file's units, and in the order of `set.spaces[space]`. */
  samples(space: SpaceName): readonly BlendSample[] {
    return this.set.layout[space];
  }

  /**
   * Moves, adds, removes or reassigns samples: change a copy of `samples(space)` and pass it. A gait without
   * `at` goes where it is measured to be. Null gives the space back to our own clips.
   */
  setSamples(space: SpaceName, samples: readonly (BlendSample | SampleEntry)[] | null): BlendSet {
    const before = new ClipResolver(this.set.data, this.sources);
    const data = structuredClone(this.set.data);
    for (const [name, entry] of Object.entries(data.clips)) if (before.isFitted(name)) entry.fit = true;
    for (const { clip } of samples ?? []) {
      const spare = this.spare.get(clip);
      if (spare) data.clips[clip] ??= { ...spare, fit: true };
    }
    const clips = new ClipResolver(data, this.sources);
    const stored = ({ clip, at }: BlendSample | SampleEntry): SampleEntry => {
      const unit = (axis: number): number => (space === 'locomotion' && axis === 0 ? clips.scaleOf(clip) : 1);
      return { clip, at: at?.map((value, axis) => Number((value / unit(axis)).toFixed(4))) };
    };
    if (samples && samples.length > 64)
      throw new InputError(`spaces.${space}: a space holds up to 64 samples`);
    data.spaces[space] = samples
      ? { type: data.spaces[space]?.type, samples: samples.map(stored) }
      : undefined;
    this.set = buildBlendSet(data, this.sources);
    return this.set;
  }

  /**
   * Takes in clip files, by their names, and guesses where their animations go. New gaits are weighed with
   * those added before, so a pack can come one file at a time. Returns the spaces that it filled.
   */
  addFiles(files: ReadonlyMap<string, ClipFile>): SpaceName[] {
    const added = new Map([...this.added, ...files]);
    const { data } = this.set;
    const others = Object.keys(data.clips).filter((name) => !added.has(data.clips[name].file as string));
    const spare = entriesOf(added, others);
    const { clips, spaces } = guessBlendSet(spare, added);
    const filled = Object.entries(spaces).filter(([, space]) =>
      space?.samples.some(({ clip }) => files.has(clips[clip].file as string)),
    );
    const used = filled.flatMap(([, space]) => space?.samples.map(({ clip }) => [clip, clips[clip]]) ?? []);
    // A file may have been changed and added again, so nothing made from the old one is kept.
    const sources = { ...this.sources, files: new Map(this.sources.files), made: new Map() };
    for (const [file, clipFile] of files) sources.files.set(fileKeyOf({ file }), clipFile);
    this.set = buildBlendSet(
      {
        ...data,
        clips: { ...data.clips, ...Object.fromEntries(used) },
        spaces: { ...data.spaces, ...Object.fromEntries(filled) },
      },
      sources,
    );
    [this.sources, this.added, this.spare] = [sources, added, spare];
    return filled.map(([name]) => name as SpaceName);
  }

  /** The text of its file, which opens from the folder that holds the clips. */
  format(): string {
    return formatBlendSet(this.set.data);
  }
}
