import { box } from './scenes.js';

/** Deep water all round, with its surface at y = 0. */
export const SEA = {
  boxes: [box([-900, 900], [-61, -60], [-900, 900])],
  water: [box([-900, 900], [-60, 0], [-900, 900])],
};

/** The sea, with a cliff of some height that ends at z = 6. */
export function cliff(height) {
  return {
    level: { ...SEA, boxes: [...SEA.boxes, box([-9, 9], [-60, height], [-9, 6])] },
    start: { position: [0, height, 0] },
  };
}
