export { assertCameTrue, type Moment, type Outcome, type Tolerance } from './outcome.js';
export { Rehearsal, type RehearsalOptions } from './rehearsal.js';
