export type { Animals } from './animals.js';
export {
  type ElkWishes,
  Herd,
  type HerdLayout,
  type HerdOptions,
  type HerdSnapshot,
  type Threat,
} from './herd.js';
export type { HerdSettings } from './settings.js';
export type { TerrainOptions } from './terrain.js';
