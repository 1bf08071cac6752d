import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const FOLDER = fileURLToPath(new URL('../../../shared/samples/', import.meta.url));

export const SKINNED_VRMS = ['Crimsom', 'Godette_vrm_v4', 'cryptovoxels', 'human_male', 'SampleBot'];

/** The path of a file that other people made. They are not part of the project, so a test skips without them. */
export function sample({ skip }, name) {
  if (!existsSync(FOLDER + name)) skip(`../shared/samples/${name} is absent`);
  return FOLDER + name;
}
