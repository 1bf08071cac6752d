import { InputError, within } from '../../settings/input-error.js';
import { BlendSpace } from '../blend-space/blend-space.js';
import type { BlendSample, BlendSet, BlendSetSources, Motion, MotionSpace } from './blend-set.js';
import { ClipResolver } from './clip-resolver.js';
import { type BlendSetData, SPACE_NAMES, SPACES, type SpaceName } from './file.js';
import { buildLayers } from './layer.js';
import { layOut, motionsAt } from './layout.js';

/** @internal Builds a blend set from its file's content and the files that it names. */
export function buildBlendSet(data: BlendSetData, sources: BlendSetSources): BlendSet {
  const { ours } = sources;
  const clips = new ClipResolver(data, sources);
  const motions = new Map(ours?.motions);
  for (const name of Object.keys(data.clips)) motions.set(name, clips.motionOf(name));

  const layout = {} as Record<SpaceName, BlendSample[]>;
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
  const layers = buildLayers(data.layers, (name) => motions.get(name) ?? clips.motionOf(name));
  return { clipNames: [...motions.keys()], spaces, motions, layers, layout, data, sources };
}

/** Motions of several hidden classes would make every sampling allocate. */
function inOneShape({ name, clip, loop, additive, speed, contacts, distance, arrival }: Motion): Motion {
  return { name, clip, loop, additive, speed, contacts, distance, arrival };
}
