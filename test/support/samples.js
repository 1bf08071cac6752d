import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const FOLDER = fileURLToPath(new URL('../../../shared/samples/', import.meta.url));

export const SKINNED_VRMS = ['Crimsom', 'Godette_vrm_v4', 'cryptovoxels', 'human_male', 'SampleBot'];

/** Every avatar that has a skin, as `sample` takes it. */
export const SKINNED_AVATARS = [
  ...SKINNED_VRMS.map((name) => `avatars/${name}.vrm`),
  ...['m2m_human-female', 'KayKit_Knight', 'viverse_mannequin', 'RiggedFigure'].map(
    (name) => `avatars/${name}.glb`,
  ),
];

/** The path of a file that other people made. They are not part of the project, so outside CI a test skips without them. */
export function sample({ skip }, name) {
  if (existsSync(FOLDER + name)) return FOLDER + name;
  if (process.env.CI) throw new Error(`../shared/samples/${name} is absent, and CI is set`);
  skip(`../shared/samples/${name} is absent`);
}
