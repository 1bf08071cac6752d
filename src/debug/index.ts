export { Overlays } from './overlays.js';
