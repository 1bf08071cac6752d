import type { Vector3 } from 'three';
import { DOOR, SHELF } from './room.js';

type Flat = [x: number, z: number];

/** What the player means to do at an instant: the point to make for and the m/s, or null to let go. */
export type RouteIntent = { toward: Flat; speed: number } | null;

export interface Staging {
  start: Flat;
  companion: Flat;
  duration: number;
  /** Is asked 60 times a second, with where the player is and would come to rest. */
  intend(position: Vector3, stop: Vector3): RouteIntent;
}

/** Metres between the centres of bodies that touch, and the player's top speed. */
export interface BodySizes {
  contact: number;
  sprint: number;
}

export interface RouteKind {
  name: string;
  /** `between` gives seeded numbers. */
  stage(between: (least: number, most: number) => number, bodies: BodySizes): Staging;
}

/** A straight pass by the middle of the room, `offset` metres to one side of the companion. */
function pass(offset: number, yaw: number, from: number, speed: number): Staging {
  const at = (along: number): Flat => [
    along * Math.sin(yaw) + offset * Math.cos(yaw),
    along * Math.cos(yaw) - offset * Math.sin(yaw),
  ];
  return {
    start: at(-from),
    companion: [0, 0],
    duration: (from + 2) / speed + 0.3,
    intend: () => ({ toward: at(30), speed }),
  };
}

/** Makes for a point, and lets go for good so as to stop on it. */
function haltAt([x, z]: Flat, speed: number): Staging['intend'] {
  let halted = false;
  return (position, stop) => {
    halted ||= (x - stop.x) * (x - position.x) + (z - stop.z) * (z - position.z) <= 0;
    return halted ? null : { toward: [x, z], speed };
  };
}

function toShelf(side: 'left' | 'right', busy: boolean): RouteKind {
  return {
    name: `shelf from the ${side}, ${busy ? 'busy' : 'free'}`,
    stage: (between) => {
      const sign = side === 'left' ? -1 : 1;
      const speed = between(1.3, 2.5);
      return {
        start: [SHELF.x - between(0.2, 1.2), SHELF.z + 4 * sign],
        companion: busy ? [SHELF.x + 0.1, SHELF.z] : [SHELF.x - between(1.1, 1.9), SHELF.z + between(-1, 1)],
        duration: 4.3 / speed + 1.2,
        intend: haltAt([SHELF.x, SHELF.z + between(-0.25, 0.25)], speed),
      };
    },
  };
}

export const ROUTES: readonly RouteKind[] = [
  {
    name: 'near miss at a walk',
    stage: (between, { contact }) =>
      pass(
        Math.sign(between(-1, 1)) * (contact + between(0.02, 0.9)),
        between(-0.5, 0.5),
        4,
        between(1.2, 1.8),
      ),
  },
  {
    name: 'head-on walk',
    stage: (between) => pass(between(-0.3, 0.3), between(-0.5, 0.5), 4, between(1.2, 1.8)),
  },
  {
    name: 'sprint that turns back',
    stage: (between, { sprint }) => {
      const staging = pass(between(-0.3, 0.3), between(-0.2, 0.2), 11, sprint);
      const turnAt = between(2.2, 5.5);
      let turned = false;
      return {
        ...staging,
        duration: 11 / sprint + 1.2,
        intend: (position, stop) => {
          turned ||= position.length() < turnAt;
          return turned ? { toward: staging.start, speed: sprint } : staging.intend(position, stop);
        },
      };
    },
  },
  {
    name: 'halt in the door',
    stage: (between) => {
      const speed = between(1.5, 4);
      return {
        start: [DOOR.x + between(-0.5, 0.5), DOOR.z - 4.5],
        companion: [DOOR.x + between(-0.25, 0.25), DOOR.z + between(0.5, 1.6)],
        duration: 4.5 / speed + 1.3,
        intend: haltAt([DOOR.x + between(-0.1, 0.1), DOOR.z + between(-0.2, 0.2)], speed),
      };
    },
  },
  toShelf('left', false),
  toShelf('right', false),
  toShelf('left', true),
  toShelf('right', true),
  {
    name: 'sprint straight through',
    stage: (between, { sprint }) => ({
      start: [DOOR.x + between(-0.1, 0.1), -7],
      companion: [DOOR.x + between(-0.2, 0.2), between(2, DOOR.z + 0.3)],
      duration: 16 / sprint + 0.4,
      intend: () => ({ toward: [DOOR.x, 30], speed: sprint }),
    }),
  },
];
