import { type Box3, Vector3 } from 'three';
import type { Solid } from './solid.js';

/** An upright capsule. Its position is its lowest point. */
export interface Capsule {
  readonly radius: number;
  /** Metres from end to end. Less than two radii makes a sphere. */
  readonly height: number;
}

/** Stands for the level itself, where a platform's number is expected. */
export const FIXED = -1;

export interface Hit {
  /** The share of the motion that is free, 0 to 1. */
  fraction: number;
  /** Metres by which an overlap must be pushed along the normal. */
  depth: number;
  /** Unit vector from the surface toward the body, whichever way the surface is wound. */
  readonly normal: Vector3;
  /** The touching point on the surface, in world space. */
  readonly point: Vector3;
  /** The number of the platform that it belongs to, or `FIXED`. */
  platform: number;
}

export function createHit(): Hit {
  return { fraction: 1, depth: 0, normal: new Vector3(), point: new Vector3(), platform: FIXED };
}

/** Where a platform is and how it moves. Radians, about the vertical. */
export class Placement {
  readonly position = new Vector3();
  yaw = 0;
  readonly velocity = new Vector3();
  spin = 0;

  copy(other: Placement): this {
    this.position.copy(other.position);
    this.yaw = other.yaw;
    this.velocity.copy(other.velocity);
    this.spin = other.spin;
    return this;
  }
}

/** Collision queries for one user, which may keep what lies near that user. Each fills `hit` if it is true. */
export interface Collider {
  /** Seconds after the world's present for which it answers. Platforms are taken to keep their velocity. */
  ahead: number;
  /** Whether anything in the world moves. */
  readonly moves: boolean;
  /** The first surface that stops the capsule. One that it only touches or leaves doesn't. */
  sweep(from: Vector3, motion: Vector3, capsule: Capsule, hit: Hit): boolean;
  raycast(from: Vector3, motion: Vector3, hit: Hit): boolean;
  /** The surface that reaches deepest into the capsule. */
  overlap(position: Vector3, capsule: Capsule, hit: Hit): boolean;
  /** The point of the water's surface above a capsule that is in it. */
  findWater(position: Vector3, capsule: Capsule, hit: Hit): boolean;
  /** False if there is no such platform any more. */
  locate(platform: number, target: Placement): boolean;
}

export interface Terrain {
  readonly solid: Solid | null;
  readonly water: readonly Box3[];
}

export interface World {
  /** Changes whenever the geometry or a platform's velocity does, which ends every prediction made before. */
  readonly revision: number;
  /** @internal What stands still, for building routes on. */
  readonly terrain?: Terrain;
  /** @internal */
  createCollider(): Collider;
}
