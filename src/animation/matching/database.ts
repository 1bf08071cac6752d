import { InputError, unknownName } from '../../settings/input-error.js';
import { Cut } from './cut.js';
import { describeFrame, GROUPS, isEndless, markEvents, Route, WIDTH } from './features.js';
import { RATE, type Reel } from './reel.js';
import { Repertoire } from './repertoire.js';
import { BoxTree } from './search.js';

/** The bits of a frame's mask: it may be switched to on the ground, or in the air; it stays on the spot. */
export const ENTRY = { ground: 1, air: 2, still: 4 };
/** Tags have the bits above those. */
const FIRST_TAG = 8;
const MAX_TAGS = 27;
/** m/s below which a frame is on the spot. A turn there moves the hips a little. */
const STILL = 0.3;
/** Frames that must be left after a switch. The last ones are reached only by playing on. */
const LEAST_RUNWAY = 6;

/** Motion to be searched, with each frame's features. Any number of characters can share one. */
export class Database {
  readonly cuts: readonly Cut[];
  /** With the mirror images. */
  readonly frames: number;
  readonly tags: readonly string[];
  readonly tree: BoxTree;
  /** What each feature is multiplied by, so that each group has the same spread. */
  readonly scales = new Float64Array(WIDTH);
  readonly repertoire = new Repertoire();

  /** It is `recorded` unless it was made from blend spaces. */
  constructor(
    readonly reels: readonly Reel[],
    readonly recorded = true,
  ) {
    const cuts: Cut[] = [];
    let frames = 0;
    for (const reel of reels) {
      for (const mirrored of reel.mirror ? [false, true] : [false]) {
        cuts.push(new Cut(reel, mirrored, frames));
        frames += reel.frames;
      }
    }
    this.cuts = cuts;
    this.frames = frames;
    this.tags = [...new Set(reels.flatMap(({ tags }) => tags.map(({ name }) => name)))];
    if (this.tags.length > MAX_TAGS)
      throw new InputError(`it has ${this.tags.length} tags, and ${MAX_TAGS} is the most`);
    const features = new Float32Array(frames * WIDTH);
    const masks = new Int32Array(frames);
    for (const cut of cuts) this.read(cut, features, masks);
    if (!masks.some((mask) => mask & ENTRY.ground))
      throw new InputError('it is empty: it has no frames on the ground to play');
    this.normalise(features);
    this.tree = new BoxTree(features, WIDTH, masks);
  }

  /** The number of the cut that a frame is in. */
  cutOf(frame: number): number {
    let low = 0;
    let high = this.cuts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.cuts[middle].first <= frame) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  maskOf(tags: readonly string[]): number {
    const stray = tags.find((tag) => !this.tags.includes(tag));
    if (stray !== undefined) {
      throw new InputError(
        this.tags.length > 0 ? unknownName('tag', String(stray), this.tags) : 'the database has no tags',
      );
    }
    return tags.reduce((mask, tag) => mask | (FIRST_TAG << this.tags.indexOf(tag)), 0);
  }

  private read(cut: Cut, features: Float32Array, masks: Int32Array): void {
    const route = new Route(cut);
    const toStop = markEvents(cut, route);
    const row = new Float64Array(WIDTH);
    for (let frame = 0; frame < cut.frames; frame++) {
      describeFrame(cut, route, frame, toStop[frame], row);
      features.set(row, (cut.first + frame) * WIDTH);
      if (cut.flies(frame)) masks[cut.first + frame] = ENTRY.air;
      else if (isEndless(cut, frame) || cut.last[frame] - frame >= LEAST_RUNWAY)
        masks[cut.first + frame] = ENTRY.ground;
      const speed = Math.max(route.speed[frame], route.speed[frame + RATE / 3]);
      if (speed < (cut.reel.loop ? 0.1 * STILL : STILL)) masks[cut.first + frame] |= ENTRY.still;
    }
    for (const { name, from, to } of cut.reel.tags) {
      const bit = this.maskOf([name]);
      for (let frame = 0; frame < cut.frames; frame++)
        if (cut.timeOf(frame) >= from - 1e-6 && cut.timeOf(frame) <= to + 1e-6)
          masks[cut.first + frame] |= bit;
    }
    this.repertoire.add(cut, route);
  }

  private normalise(features: Float32Array): void {
    const { frames, scales } = this;
    const [sums, squares] = [new Float64Array(WIDTH), new Float64Array(WIDTH)];
    for (let at = 0; at < features.length; at += WIDTH) {
      for (let i = 0; i < WIDTH; i++) {
        sums[i] += features[at + i];
        squares[i] += features[at + i] ** 2;
      }
    }
    for (const { at, size, least } of Object.values(GROUPS)) {
      let variance = 0;
      for (let i = at; i < at + size; i++) variance += squares[i] / frames - (sums[i] / frames) ** 2;
      scales.fill(1 / Math.sqrt(Math.max(variance, size * least * least)), at, at + size);
    }
    for (let at = 0; at < features.length; at += WIDTH)
      for (let i = 0; i < WIDTH; i++) features[at + i] *= scales[i];
  }
}
