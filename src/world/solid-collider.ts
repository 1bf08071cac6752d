import { Box3, Vector3 } from 'three';
import { type Cast, Facet, SLOP } from './facet.js';
import type { Solid } from './solid.js';
import type { Capsule, Hit } from './world.js';

/** Metres gathered around a query, so that the next ones need no walk through the BVH: more where it is sparse. */
const MARGIN = { least: 1, most: 16 };
const FACETS = { few: 8, many: 32 };

export const POINT: Capsule = { radius: 0, height: 0 };
export const STILL = new Vector3();

/** Answers queries from the triangles near the last one. What is gathered never changes an answer. */
export class SolidCollider {
  private readonly facets: Facet[] = [];
  private count = 0;
  private margin = MARGIN.least;
  private readonly gathered = new Box3();
  private gatheredFrom: Solid | null = null;
  private readonly reach = new Box3();
  private readonly cast: Cast = {
    foot: new Vector3(),
    length: 0,
    radius: 0,
    motion: new Vector3(),
    limit: 1,
  };

  constructor(private readonly source: { readonly solid: Solid | null }) {}

  sweep(from: Vector3, motion: Vector3, capsule: Capsule, hit: Hit): boolean {
    this.prepare(from, motion, capsule);
    let found = false;
    for (let i = 0; i < this.count; i++) {
      const facet = this.facets[i];
      if (facet.bounds.intersectsBox(this.reach) && facet.sweep(this.cast, hit)) found = true;
    }
    return found;
  }

  raycast(from: Vector3, motion: Vector3, hit: Hit): boolean {
    this.prepare(from, motion, POINT);
    let found = false;
    for (let i = 0; i < this.count; i++) {
      const facet = this.facets[i];
      if (facet.bounds.intersectsBox(this.reach) && facet.raycast(this.cast, hit)) found = true;
    }
    return found;
  }

  overlap(position: Vector3, capsule: Capsule, hit: Hit): boolean {
    this.prepare(position, STILL, capsule);
    hit.depth = 2 * SLOP;
    let found = false;
    for (let i = 0; i < this.count; i++) {
      const facet = this.facets[i];
      if (facet.bounds.intersectsBox(this.reach) && facet.overlap(this.cast, hit)) found = true;
    }
    return found;
  }

  private prepare(from: Vector3, motion: Vector3, capsule: Capsule): void {
    const { cast } = this;
    const { min, max } = this.reach;
    cast.radius = capsule.radius;
    cast.length = Math.max(0, capsule.height - 2 * cast.radius);
    cast.foot.copy(from).y += cast.radius;
    cast.motion.copy(motion);
    cast.limit = 1;
    const side = cast.radius + SLOP;
    min.x = from.x + Math.min(0, motion.x) - side;
    max.x = from.x + Math.max(0, motion.x) + side;
    min.z = from.z + Math.min(0, motion.z) - side;
    max.z = from.z + Math.max(0, motion.z) + side;
    min.y = cast.foot.y + Math.min(0, motion.y) - side;
    max.y = cast.foot.y + Math.max(0, motion.y) + side + cast.length;
    if (this.gatheredFrom !== this.source.solid || !this.gathered.containsBox(this.reach)) this.gather();
  }

  private gather(): void {
    this.gatheredFrom = this.source.solid;
    if (this.count < FACETS.few) this.margin = Math.min(MARGIN.most, this.margin * 2);
    if (this.count > FACETS.many) this.margin = MARGIN.least;
    for (; ; this.margin /= 2) {
      this.gathered.copy(this.reach).expandByScalar(this.margin);
      this.count = 0;
      this.gatheredFrom?.bvh.shapecast(this.callbacks);
      // A wide margin that takes in a whole room would never be left again.
      if (this.count <= FACETS.many || this.margin === MARGIN.least) return;
    }
  }

  private readonly callbacks = {
    intersectsBounds: (box: Box3): boolean => box.intersectsBox(this.gathered),
    intersectsRange: (first: number, count: number): boolean => {
      const { positions, corners } = this.gatheredFrom as Solid;
      for (let i = first; i < first + count; i++) {
        this.facets[this.count] ??= new Facet();
        const facet = this.facets[this.count];
        if (facet.read(positions, corners, 3 * i) && facet.bounds.intersectsBox(this.gathered)) this.count++;
      }
      return false;
    },
  };
}
