import type { Vector3 } from 'three';
import { distanceToLeg } from '../navigation/clearance.js';
import { checkAngle, type Point, readPoint } from '../settings/arguments.js';
import { InputError, quote } from '../settings/input-error.js';

/** A circle on the ground that the player uses, such as the front of a shelf. Doors are found without one. */
export interface Zone {
  name: string;
  center: Point;
  radius: number;
}

/** A place to stand, the yaw to face there in radians, and a clip to play. */
export interface Station {
  position: Point;
  yaw: number;
  clip?: string;
}

export interface Interest extends Station {
  name: string;
  /** Seconds that a visit lasts. The default is 5. */
  duration?: number;
}

/** A part in an arrangement, with the points that it goes by on its way in and on its way out. */
export interface Role extends Station {
  entry?: readonly Point[];
  exit?: readonly Point[];
}

/** A place that the two share. `interact` starts it from within its circle. */
export interface Arrangement extends Zone {
  /** Left out, the player keeps full control, and the arrangement lasts until the player leaves the circle. */
  player?: Role;
  /** It takes the nearest that the player leaves free, and changes when the player comes for that one. */
  companion: readonly Role[];
}

export interface Places {
  zones?: readonly Zone[];
  interests?: readonly Interest[];
  arrangements?: readonly Arrangement[];
}

export interface Circle {
  name: string;
  center: Vector3;
  radius: number;
}

export interface Post {
  position: Vector3;
  yaw: number;
  clip: string | null;
  entry: Vector3[];
  exit: Vector3[];
}

/** The places, checked and copied. */
export interface CheckedPlaces {
  zones: Circle[];
  interests: (Post & { name: string; duration: number })[];
  arrangements: (Circle & { player: Post | null; companion: Post[] })[];
}

export function layOut({ zones, interests, arrangements }: Places): CheckedPlaces {
  return {
    zones: each('zones', zones, circleOf),
    interests: each('interests', interests, (interest, place) => ({
      ...postOf(interest, place),
      name: interest.name,
      duration: positive(`${place}.duration`, interest.duration ?? 5),
    })),
    arrangements: each('arrangements', arrangements, (arrangement, place) => {
      const player = arrangement.player ? postOf(arrangement.player, `${place}.player`) : null;
      const companion = each(`${place}.companion`, arrangement.companion, postOf);
      if (companion.length === 0) throw new InputError(`${place}.companion: expected at least one place`);
      return { ...circleOf(arrangement, place), player, companion };
    }),
  };
}

/** Which part of a role comes within `apart` metres of another's place, if any does. */
export function crossingOf(own: Post, other: Post, apart: number): string | undefined {
  const ways = {
    place: [own.position],
    'way in': [...own.entry, own.position],
    'way out': [own.position, ...own.exit],
  };
  return Object.entries(ways).find(([, points]) =>
    points.some((point, i) => distanceToLeg(other.position, points[i - 1] ?? point, point) < apart),
  )?.[0];
}

function each<T, U>(place: string, list: readonly T[] = [], read: (item: T, place: string) => U): U[] {
  if (!Array.isArray(list)) throw new InputError(`${place}: expected an array, got ${quote(list)}`);
  return list.map((item, i) => read(item ?? ({} as T), `${place}[${i}]`));
}

function positive(place: string, value: number): number {
  if (value > 0 && value < Infinity) return value;
  throw new InputError(`${place}: expected a number above 0, got ${quote(value)}`);
}

function circleOf({ name, center, radius }: Zone, place: string): Circle {
  return { name, center: readPoint(`${place}.center`, center), radius: positive(`${place}.radius`, radius) };
}

function postOf({ position, yaw, clip, entry, exit }: Role, place: string): Post {
  checkAngle(`${place}.yaw`, yaw);
  const pointOf = (point: Point, name: string): Vector3 => readPoint(name, point);
  return {
    position: readPoint(`${place}.position`, position),
    yaw,
    clip: clip ?? null,
    entry: each(`${place}.entry`, entry, pointOf),
    exit: each(`${place}.exit`, exit, pointOf),
  };
}
