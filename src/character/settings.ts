import { ANIMATION } from '../animation/settings.js';
import { MOVEMENT } from '../movement/settings.js';
import { HISTORY } from '../prediction/settings.js';
import type { Overrides, Values } from '../settings/declare.js';

export const SETTINGS = { movement: MOVEMENT, history: HISTORY, animation: ANIMATION };

/** Every setting. Angles are degrees here, as in files and the GUI, so a preset reads the same everywhere. */
export type Settings = Values<typeof SETTINGS>;

/** The settings that differ from the defaults. */
export type Preset = Overrides<Settings>;
