import * as z from 'zod';
import { DEGREE } from '../math/angles.js';
import { type Clip, differenceOf } from '../rig/clip.js';
import { contentOf } from '../settings/envelope.js';
import { faultIn, InputError, unknownName } from '../settings/input-error.js';
import { check, record } from '../settings/json-file.js';
import { BlendSpace } from './blend-space.js';
import { buildOwnLayers, OWN_LAYERS, type OwnLayer } from './own-layer.js';

/** A clip with what the blend set says of it. */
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

/** The spaces that the animator reads: how many axes each has, which are angles, and how it is mixed. */
const SPACES = {
  locomotion: { axes: [1, DEGREE], additive: false },
  lean: { axes: [DEGREE, DEGREE], additive: true },
  jump: { axes: [1], additive: false },
  fall: { axes: [1, 1], additive: false },
  fallLeft: { axes: [1, 1], additive: false },
  fallRight: { axes: [1, 1], additive: false },
  land: { axes: [1], additive: true },
  start: { axes: [1], additive: false },
  stop: { axes: [1], additive: false },
  pivot: { axes: [1], additive: true },
  brace: { axes: [1], additive: false },
  glide: { axes: [1, 1], additive: false },
  entry: { axes: [1], additive: false },
  tread: { axes: [1], additive: false },
  swim: { axes: [1, 1], additive: false },
  reaction: { axes: [1, 1], additive: true },
};

export type Spaces = Readonly<Record<keyof typeof SPACES, MotionSpace>>;

/** Clips, and where each sits in which blend space. Any number of characters can share one. */
export interface BlendSet {
  readonly clipNames: readonly string[];
  /** @internal */
  readonly spaces: Spaces;
  /** @internal */
  readonly motions: ReadonlyMap<string, Motion>;
  /** @internal */
  readonly layers: readonly OwnLayer[];
}

const seconds = z.number().min(0);
const space = record({
  type: z.enum(['cartesian', 'polar']),
  samples: z.array(record({ clip: z.string(), at: z.array(z.number()) })).max(64),
});
const schema = record({
  clips: z.record(
    z.string(),
    record({
      file: z.string(),
      loop: z.boolean().default(false),
      speed: z.number().min(0).default(0),
      distance: z.number().positive().default(1),
      arrival: seconds.optional(),
      contacts: z.tuple([seconds, seconds]).optional(),
      additive: z.string().optional(),
    }),
  ),
  spaces: record(Object.fromEntries(Object.keys(SPACES).map((name) => [name, space]))),
  layers: OWN_LAYERS,
});

/** Builds a blend set from its file's content. `clipOf` loads each file that it names. */
export async function buildBlendSet(
  data: unknown,
  clipOf: (file: string) => Promise<Clip>,
): Promise<BlendSet> {
  const { clips, spaces, layers } = check(schema, contentOf(data, 'forestep-blend-set', 1));
  const names = Object.keys(clips);
  const loaded = await Promise.all(names.map((name) => clipOf(clips[name].file)));
  const indexOf = (name: string): number => {
    if (!names.includes(name)) throw new InputError(unknownName('clip', name, names));
    return names.indexOf(name);
  };
  const motions = names.map((name, i): Motion => {
    const { loop, speed, distance, arrival, contacts = null, additive } = clips[name];
    const clip = additive === undefined ? loaded[i] : differenceOf(loaded[i], loaded[indexOf(additive)]);
    if (contacts && (contacts[0] === contacts[1] || Math.max(...contacts) >= clip.duration)) {
      throw new InputError(
        `clips.${name}.contacts: expected two different times within its ${clip.duration.toFixed(3)} s`,
      );
    }
    return {
      name,
      clip,
      loop,
      additive: additive !== undefined,
      speed,
      contacts,
      distance,
      arrival: arrival ?? clip.duration,
    };
  });

  const built = Object.entries(SPACES).map(([name, { axes, additive }]) => {
    const { type, samples } = spaces[name];
    const odd = samples.findIndex(({ at }) => at.length !== axes.length);
    if (odd >= 0)
      throw new InputError(
        `spaces.${name}.samples[${odd}].at: expected ${axes.length === 1 ? '1 number' : '2 numbers'}`,
      );
    try {
      const misfit = samples.find(({ clip }) => indexOf(clip) >= 0 && 'additive' in clips[clip] !== additive);
      if (misfit) throw new InputError(`"${misfit.clip}" must ${additive ? '' : 'not '}be additive here`);
      const points = samples.map(({ at }) => at.map((value, axis) => value * axes[axis]));
      return [
        name,
        { space: new BlendSpace(type, points), motions: samples.map(({ clip }) => motions[indexOf(clip)]) },
      ];
    } catch (error) {
      throw faultIn(`spaces.${name}`, error);
    }
  });
  return {
    clipNames: names,
    spaces: Object.fromEntries(built),
    motions: new Map(motions.map((motion) => [motion.name, motion])),
    layers: buildOwnLayers(layers, (name) => motions[indexOf(name)]),
  };
}
