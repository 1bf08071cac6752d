import { Box3, Ray, Vector3 } from 'three';
import type { Capsule, Hit } from './collider.js';
import type { CollisionMesh } from './collision-mesh.js';
import { CollisionTriangle, type ShapeCast, SLOP } from './collision-triangle.js';
import { TriangleCache } from './triangle-cache.js';

export const POINT: Capsule = { radius: 0, height: 0 };
export const STILL = new Vector3();

/** Metres from which a cast walks the BVH along its line. The cache would gather all under its diagonal. */
const LONG_CAST = 8;

const ray = new Ray();
const padded = new Box3();
const entry = new Vector3();
const passing = new CollisionTriangle();

/** Answers queries of one collision mesh, from the triangles near the last one. The cache never changes an answer. */
export class TriangleCollider {
  private readonly cache = new TriangleCache();
  private readonly reach = new Box3();
  private readonly cast: ShapeCast = {
    foot: new Vector3(),
    length: 0,
    radius: 0,
    motion: new Vector3(),
    limit: 1,
  };

  constructor(private readonly source: { readonly solid: CollisionMesh | null }) {}

  sweep(from: Vector3, motion: Vector3, capsule: Capsule, hit: Hit): boolean {
    if (!this.prepare(from, motion, capsule)) return this.castFar('sweep', hit);
    let found = false;
    const { cache, reach } = this;
    for (let i = cache.next(reach, 0); i < cache.count; i = cache.next(reach, i + 1)) {
      const triangle = cache.close[i];
      if (triangle.sweep(this.cast, hit)) found = this.own(triangle, hit);
    }
    return found;
  }

  raycast(from: Vector3, motion: Vector3, hit: Hit): boolean {
    if (!this.prepare(from, motion, POINT)) return this.castFar('raycast', hit);
    let found = false;
    const { cache, reach } = this;
    for (let i = cache.next(reach, 0); i < cache.count; i = cache.next(reach, i + 1)) {
      const triangle = cache.close[i];
      if (triangle.raycast(this.cast, hit)) found = this.own(triangle, hit);
    }
    return found;
  }

  overlap(position: Vector3, capsule: Capsule, hit: Hit): boolean {
    this.prepare(position, STILL, capsule);
    hit.depth = 2 * SLOP;
    let found = false;
    const { cache, reach } = this;
    for (let i = cache.next(reach, 0); i < cache.count; i = cache.next(reach, i + 1)) {
      const triangle = cache.close[i];
      if (triangle.overlap(this.cast, hit)) found = this.own(triangle, hit);
    }
    return found;
  }

  private own({ vertex }: CollisionTriangle, hit: Hit): true {
    hit.owner = this.source.solid;
    hit.part = vertex;
    return true;
  }

  /** Sets up the cast, and fills the cache for it. False if it is too long for that. */
  private prepare(from: Vector3, motion: Vector3, capsule: Capsule): boolean {
    const { cast } = this;
    const { min, max } = this.reach;
    cast.radius = capsule.radius;
    cast.length = Math.max(0, capsule.height - 2 * cast.radius);
    cast.foot.copy(from).y += cast.radius;
    cast.motion.copy(motion);
    cast.limit = 1;
    if (Math.abs(motion.x) + Math.abs(motion.z) > LONG_CAST) return false;
    const side = cast.radius + SLOP;
    min.x = from.x + Math.min(0, motion.x) - side;
    max.x = from.x + Math.max(0, motion.x) + side;
    min.z = from.z + Math.min(0, motion.z) - side;
    max.z = from.z + Math.max(0, motion.z) + side;
    min.y = cast.foot.y + Math.min(0, motion.y) - side;
    max.y = cast.foot.y + Math.max(0, motion.y) + side + cast.length;
    this.cache.cover(this.reach, this.source.solid);
    return true;
  }

  private castFar(query: 'sweep' | 'raycast', hit: Hit): boolean {
    const { cast } = this;
    const { solid } = this.source;
    const length = cast.motion.length();
    let found = false;
    ray.origin.copy(cast.foot);
    ray.direction.copy(cast.motion).normalize();
    solid?.bvh.shapecast({
      intersectsBounds: (box: Box3): boolean => {
        padded.copy(box).expandByScalar(cast.radius + SLOP).min.y -= cast.length;
        if (padded.containsPoint(ray.origin)) return true;
        return (
          ray.intersectBox(padded, entry) !== null && entry.distanceTo(ray.origin) <= length * cast.limit
        );
      },
      intersectsRange: (first: number, count: number): boolean => {
        for (let i = first; i < first + count; i++)
          if (passing.read(solid.positions, solid.corners, 3 * i) && passing[query](cast, hit))
            found = this.own(passing, hit);
        return false;
      },
    });
    return found;
  }
}
