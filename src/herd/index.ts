export { type HerdModels, loadHerdModels } from './animal-model.js';
export type { Animals } from './animals.js';
export type { TerrainBox } from './block.js';
export {
  type ElkWishes,
  Herd,
  type HerdLayout,
  type HerdOptions,
  type HerdSnapshot,
  type Threat,
} from './herd.js';
export { HerdView } from './herd-view.js';
export type { HerdSettings } from './settings.js';
export type { TerrainOptions } from './terrain.js';
