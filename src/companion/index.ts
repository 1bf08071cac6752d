export { type Agent, arrive, avoid, evade, flee, type Moving, pursue, seek } from '../steering/behaviours.js';
export { steer, type Wish } from '../steering/steer.js';
export { Wander } from '../steering/wander.js';
export { Companion, type CompanionOptions, type CompanionSnapshot, type GuidedInput } from './companion.js';
export type { Action, Fact, Goal } from './mind.js';
export type { Arrangement, Interest, Role, Zone } from './places.js';
export type { CompanionEvent, Policy } from './scene.js';
