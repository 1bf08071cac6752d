import type { CompanionScript } from '../../take/companion-script.js';
import type { Box, Level } from '../../take/level-data.js';

const PLASTER = '#aab4c0';
const WOOD = '#a9744a';
const HEIGHT = 2.2;

/** The middle of the doorway, in the wall at the room's +Z end, and where one stands to use the shelf. */
export const DOOR = { x: -3, z: 6.1, width: 1.1 };
export const SHELF = { x: 5, z: -2 };

function box([x0, x1]: number[], [y0, y1]: number[], [z0, z1]: number[], color = PLASTER): Box {
  const rounded = (values: number[]): number[] => values.map((value) => Math.round(value * 1e4) / 1e4);
  return {
    center: rounded([(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2]),
    size: rounded([x1 - x0, y1 - y0, z1 - z0]),
    color,
  };
}

const wall = (x: number[], z: number[]): Box => box(x, [0, HEIGHT], z);

/** 12 m by 18 m, with a shelf on one side, an alcove on the other, and a doorway to a yard. */
export const ROOM: Level = {
  boxes: [
    box([-30, 30], [-1, 0], [-30, 40], '#66788c'),
    wall([-6.2, 6.2], [-12.2, -12]),
    wall([6, 6.2], [-12, 6]),
    wall([-6.2, -6], [-12, 0.8]),
    wall([-6.2, -6], [5.2, 6]),
    wall([-6.2, DOOR.x - DOOR.width / 2], [6, 6.2]),
    wall([DOOR.x + DOOR.width / 2, 6.2], [6, 6.2]),
    // The alcove.
    wall([-9.2, -6], [0.8, 1]),
    wall([-9.2, -6], [5, 5.2]),
    wall([-9.2, -9], [1, 5]),
    // The shelf.
    ...[-3.1, -0.96].map((z) => box([5.6, 6], [0, 1.9], [z, z + 0.06], WOOD)),
    ...[0.45, 0.9, 1.35, 1.85].map((y) => box([5.6, 6], [y, y + 0.05], [-3.04, -0.96], WOOD)),
    ...[-2.8, -2.25, -1.95, -1.4].map((z, i) =>
      box([5.68, 5.92], [1.4, 1.62 + 0.04 * (i % 2)], [z, z + 0.2], i % 2 ? '#4f9e9a' : '#c9b78f'),
    ),
  ],
};

export const ROOM_PLACES: CompanionScript['companion'] = {
  zones: [{ name: 'shelf', center: [SHELF.x, 0, SHELF.z], radius: 0.7 }],
  interests: [
    { name: 'shelf', position: [SHELF.x + 0.1, 0, SHELF.z], yaw: 90, clip: 'examine', duration: 6 },
  ],
  arrangements: [
    {
      name: 'map',
      center: [-7.3, 0, 3],
      radius: 1.7,
      player: {
        position: [-7.7, 0, 3.3],
        yaw: 90,
        clip: 'map',
        entry: [[-7.3, 0, 3.5]],
        exit: [[-5.6, 0, 3.3]],
      },
      companion: [
        { position: [-7.55, 0, 2.4], yaw: 65, clip: 'listen', entry: [[-5.9, 0, 2]], exit: [[-6.4, 0, 1.8]] },
        {
          position: [-7.55, 0, 4.2],
          yaw: 115,
          clip: 'listen',
          entry: [[-5.9, 0, 4.4]],
          exit: [[-6.5, 0, 4.45]],
        },
      ],
    },
  ],
};
