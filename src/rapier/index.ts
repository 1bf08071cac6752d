export { RapierCollision, type RapierOptions } from './collision.js';
