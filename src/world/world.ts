import { Vector3 } from 'three';

/** An upright capsule. Its position is its lowest point. */
export interface Capsule {
  readonly radius: number;
  /** Metres from end to end. Less than two radii makes a sphere. */
  readonly height: number;
}

export interface Hit {
  /** The share of the motion that is free, 0 to 1. */
  fraction: number;
  /** Metres by which an overlap must be pushed along the normal. */
  depth: number;
  /** Unit vector from the surface toward the body, whichever way the surface is wound. */
  readonly normal: Vector3;
  /** The touching point on the surface, in world space. */
  readonly point: Vector3;
}

export function createHit(): Hit {
  return { fraction: 1, depth: 0, normal: new Vector3(), point: new Vector3() };
}

/** Collision queries for one user, which may keep what lies near that user. Each fills `hit` if it is true. */
export interface Collider {
  /** The first surface that stops the capsule. One that it only touches or leaves doesn't. */
  sweep(from: Vector3, motion: Vector3, capsule: Capsule, hit: Hit): boolean;
  raycast(from: Vector3, motion: Vector3, hit: Hit): boolean;
  /** The surface that reaches deepest into the capsule. */
  overlap(position: Vector3, capsule: Capsule, hit: Hit): boolean;
}

export interface World {
  /** Changes whenever the geometry does, which ends every prediction made before. */
  readonly revision: number;
  createCollider(): Collider;
}
