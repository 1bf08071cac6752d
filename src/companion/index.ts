import type { Companion } from './companion.js';
import type * as mind from './mind.js';

export { type Agent, arrive, avoid, evade, flee, type Moving, pursue, seek } from '../steering/behaviours.js';
export { steer, type Wish } from '../steering/steer.js';
export { Wander } from '../steering/wander.js';
export { Companion, type CompanionOptions, type CompanionSnapshot, type GuidedInput } from './companion.js';
export type { Conditions, Facts, Goal } from './mind.js';
export type { Arrangement, Interest, Places, Role, Zone } from './places.js';
export type { CompanionEvent, Policy } from './scene.js';

export type Fact = mind.Fact<Companion>;
export type Action = mind.Action<Companion>;
export type Repertoire = mind.Repertoire<Companion>;
