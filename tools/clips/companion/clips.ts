import type { Clip } from '../clip.js';

export const COMPANION_CLIPS: readonly Clip[] = [];
