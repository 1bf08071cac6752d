import { fileURLToPath } from 'node:url';
import { box, FLOOR, takeOf } from './scenes.js';

export const WALL_SLIDE_MODULE = fileURLToPath(new URL('../../examples/wall-slide.ts', import.meta.url));

/** From 5 m up, into a wall whose face is at z = 1, and down it. */
export const WALL_SLIDE_TAKE = takeOf({
  duration: 3.5,
  moves: ['wall slide'],
  level: { boxes: [FLOOR, box([-4, 4], [0, 8], [1, 2])] },
  start: { position: [0, 5, 0] },
  input: [
    { t: 0, move: [0, 1], cling: true },
    { t: 1.2, move: [0, 0] },
  ],
});
