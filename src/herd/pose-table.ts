import {
  type AnimationClip,
  AnimationMixer,
  DataArrayTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  Matrix4,
  type Object3D,
  type Skeleton,
} from 'three';
import { InputError } from '../settings/input-error.js';
import { FRAMES, GAITS, type Species } from './gaits.js';

/** Rows that take the head from up to down. Between two of them the neck is too near straight to shrink. */
export const STOOPS = 9;

/**
 * Every bone's matrix in every pose, as a texture. Across is the phase; down are the gaits and then the stoops;
 * each bone has three layers, for the rows of its matrix. Filtering then blends both frames and gaits, and
 * blends them as positions, so a hoof that is still in two gaits is still between them.
 */
export function bakePoses(
  species: Species,
  root: Object3D,
  { bones, boneInverses }: Skeleton,
  clips: readonly AnimationClip[],
): DataArrayTexture {
  const named = (name: string): AnimationClip => {
    const clip = clips.find((other) => other.name === name);
    if (!clip) throw new InputError(`the ${species} has no clip "${name}"`);
    return clip;
  };
  const down = species === 'elk' ? named('graze') : named('idle').clone();
  const rows: [AnimationClip, number][][] = [
    ...GAITS[species].map(({ name }): [AnimationClip, number][] => [[named(name), 1]]),
    ...Array.from({ length: STOOPS }, (_, k): [AnimationClip, number][] => [
      [named('idle'), 1 - k / (STOOPS - 1)],
      [down, k / (STOOPS - 1)],
    ]),
  ];
  const width = FRAMES + 1;
  const data = new Uint16Array(4 * width * rows.length * 3 * bones.length);
  const mixer = new AnimationMixer(root);
  const matrix = new Matrix4();
  for (const [row, mix] of rows.entries()) {
    const actions = mix.map(([clip, weight]) => mixer.clipAction(clip).setEffectiveWeight(weight).play());
    for (let frame = 0; frame < width; frame++) {
      for (const action of actions) action.time = (action.getClip().duration * (frame % FRAMES)) / FRAMES;
      mixer.update(0);
      root.updateMatrixWorld(true);
      for (const [b, bone] of bones.entries()) {
        const { elements } = matrix.multiplyMatrices(bone.matrixWorld, boneInverses[b]).transpose();
        for (let k = 0; k < 12; k++) {
          const texel = ((3 * b + (k >> 2)) * rows.length + row) * width + frame;
          data[4 * texel + (k & 3)] = DataUtils.toHalfFloat(elements[k]);
        }
      }
    }
    mixer.stopAllAction();
  }
  const texture = new DataArrayTexture(data, width, rows.length, 3 * bones.length);
  texture.type = HalfFloatType;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
