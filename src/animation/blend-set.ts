import type { Clip } from '../rig/clip.js';
import { InputError, within } from '../settings/input-error.js';
import { SetClips, type Stock } from './blend-set-clips.js';
import { type BlendSetData, SPACE_NAMES, SPACES, type SpaceName } from './blend-set-file.js';
import { layOut, motionsAt, type Sample } from './blend-set-layout.js';
import { BlendSpace } from './blend-space.js';
import { buildOwnLayers, type OwnLayer } from './own-layer.js';

/** A clip with what the blend set says of it. All the clips of a set are on a performer of one size. */
export interface Motion {
  readonly name: string;
  readonly clip: Clip;
  readonly loop: boolean;
  /** Whether it is a difference from a pose. */
  readonly additive: boolean;
  /** m/s at which it travels on its own performer. */
  readonly speed: number;
  /** For a start or a stop, the metres over which it changes speed at a steady rate, and the seconds that takes. */
  readonly distance: number;
  readonly arrival: number;
  /** For a gait, the seconds at which the left and the right foot come down. */
  readonly contacts: readonly [left: number, right: number] | null;
}

export interface MotionSpace {
  readonly space: BlendSpace;
  /** One for each sample. */
  readonly motions: readonly Motion[];
}

export type Spaces = Readonly<Record<SpaceName, MotionSpace>>;

/** Clips, and where each sits in which blend space. Any number of characters can share one. */
export interface BlendSet {
  readonly clipNames: readonly string[];
  /** @internal */
  readonly spaces: Spaces;
  /** @internal */
  readonly motions: ReadonlyMap<string, Motion>;
  /** @internal */
  readonly layers: readonly OwnLayer[];
  /** @internal The samples of each space, with all that the file left out filled in. */
  readonly layout: Readonly<Record<SpaceName, readonly Sample[]>>;
  /** @internal The file's content. */
  readonly data: BlendSetData;
  /** @internal */
  readonly stock: Stock;
}

/** @internal Builds a blend set from its file's content and the files that it names. */
export function buildBlendSet(data: BlendSetData, stock: Stock): BlendSet {
  const { ours } = stock;
  const clips = new SetClips(data, stock);
  const motions = new Map(ours?.motions);
  for (const name of Object.keys(data.clips)) motions.set(name, clips.motionOf(name));

  const layout = {} as Record<SpaceName, Sample[]>;
  const spaces = {} as Record<SpaceName, MotionSpace>;
  for (const name of SPACE_NAMES) {
    const { axes, additive } = SPACES[name];
    const samples = layOut(name, data, clips, ours);
    const played = motionsAt(name, samples, clips, ours).map(inOneShape);
    layout[name] = samples;
    spaces[name] = within(`spaces.${name}`, () => {
      const misfit = played.find((motion) => motion.additive !== additive);
      if (misfit) throw new InputError(`"${misfit.name}" must ${additive ? '' : 'not '}be additive here`);
      const type = data.spaces[name]?.type ?? (name === 'locomotion' ? 'polar' : 'cartesian');
      const points = samples.map(({ at }) => at.map((value, axis) => value * axes[axis]));
      return { space: new BlendSpace(type, points), motions: played };
    });
  }
  // By its name, a gait is the stride that was cut from it.
  for (const [i, { clip }] of layout.locomotion.entries())
    if (clips.entryOf(clip)) motions.set(clip, spaces.locomotion.motions[i]);
  for (const [name, motion] of motions) motions.set(name, inOneShape(motion));
  const layers = buildOwnLayers(data.layers, (name) => motions.get(name) ?? clips.motionOf(name));
  return { clipNames: [...motions.keys()], spaces, motions, layers, layout, data, stock };
}

/** Motions of several hidden classes would make every sampling allocate. */
function inOneShape({ name, clip, loop, additive, speed, contacts, distance, arrival }: Motion): Motion {
  return { name, clip, loop, additive, speed, contacts, distance, arrival };
}

/** The clip that a set stands in: the slowest of its gaits. */
export function idleOf({ locomotion }: Spaces): Clip {
  return locomotion.motions.reduce((a, b) => (b.speed < a.speed ? b : a)).clip;
}
