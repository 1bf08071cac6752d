import type { Box3, Object3D, Vector3 } from 'three';
import type { Capsule, Collider, PlatformMotion } from './collider.js';
import type { CollisionMesh } from './collision-mesh.js';

import type { Ladder } from './ladder.js';

interface WorldContact {
  /** On the surface. */
  point: Vector3;
  /** A unit vector from the surface toward the ray or the capsule. */
  normal: Vector3;
  /** The mesh that was met, if the world has one. */
  object: Object3D | null;
  /** The number by which `locatePlatform` knows it, if it moves. */
  platform?: number;
}

/** What a ray or a swept capsule meets first. */
export interface WorldHit extends WorldContact {
  /** Metres that it travels until then. */
  distance: number;
}

/** The surface that reaches deepest into a capsule. */
export interface WorldOverlap extends WorldContact {
  /** Metres by which the capsule must move along the normal to be clear of it. */
  depth: number;
}

/** What stands still in a world, for building a navigation mesh on. */
export interface StaticGeometry {
  readonly solid: CollisionMesh | null;
  /** A landscape that lies under the meshes. */
  readonly land?: CollisionMesh;
  readonly water: readonly Box3[];
}

/**
 * A level, as a character collides with it. `MeshWorld` is one, and a game can write its own. The predictors
 * query places where the character isn't, so a query must change nothing. Directions are unit vectors. `ahead`
 * is the seconds from now to answer for, which only a world with platforms needs.
 */
export interface World {
  /** Changes whenever the geometry or a platform's velocity does, which ends the predictions made before. */
  readonly revision: number;
  /** The first surface within `far` metres along a ray. */
  raycast(origin: Vector3, direction: Vector3, far: number, ahead?: number): WorldHit | null;
  /** The first surface that stops a capsule whose lowest point moves from `origin`, by up to `far` metres. */
  sweep(origin: Vector3, direction: Vector3, far: number, capsule: Capsule, ahead?: number): WorldHit | null;
  /** The surface that reaches deepest into a capsule whose lowest point is at `position`. */
  overlap(position: Vector3, capsule: Capsule, ahead?: number): WorldOverlap | null;
  /** The height of the surface of any water that a capsule is in. */
  waterLevel?(position: Vector3, capsule: Capsule): number | null;
  /** The nearest ladder, of those that come within some metres of a point. */
  ladderNear?(position: Vector3, within: number, ahead?: number): Ladder | null;
  /** Where a platform is now. Null once it is gone. */
  locatePlatform?(platform: number): PlatformMotion | null;
  /**
   * Whether what has changed since an earlier `revision` could matter within some bounds during the next
   * `seconds`. Without this, every change is taken to.
   */
  changedWithin?(bounds: Box3, revision: number, seconds: number): boolean;
  /** @internal */
  readonly staticGeometry?: StaticGeometry;
  /** @internal A faster way to the same queries. */
  createCollider?(): Collider;
}
