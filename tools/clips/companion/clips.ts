import type { Clip } from '../clip.js';
import { COMPANY } from './company.js';
import { FIGHTING } from './fight.js';

export const COMPANION_CLIPS: readonly Clip[] = [...FIGHTING, ...COMPANY];
