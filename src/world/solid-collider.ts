import { Box3, Vector3 } from 'three';
import { type Cast, SLOP } from './facet.js';
import type { Solid } from './solid.js';
import { Vicinity } from './vicinity.js';
import type { Capsule, Hit } from './world.js';

export const POINT: Capsule = { radius: 0, height: 0 };
export const STILL = new Vector3();

/** Answers queries from the triangles near the last one. What is gathered never changes an answer. */
export class SolidCollider {
  private readonly near = new Vicinity();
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
    for (let i = 0; i < this.near.count; i++) {
      const facet = this.near.close[i];
      if (facet.bounds.intersectsBox(this.reach) && facet.sweep(this.cast, hit)) found = true;
    }
    return found;
  }

  raycast(from: Vector3, motion: Vector3, hit: Hit): boolean {
    this.prepare(from, motion, POINT);
    let found = false;
    for (let i = 0; i < this.near.count; i++) {
      const facet = this.near.close[i];
      if (facet.bounds.intersectsBox(this.reach) && facet.raycast(this.cast, hit)) found = true;
    }
    return found;
  }

  overlap(position: Vector3, capsule: Capsule, hit: Hit): boolean {
    this.prepare(position, STILL, capsule);
    hit.depth = 2 * SLOP;
    let found = false;
    for (let i = 0; i < this.near.count; i++) {
      const facet = this.near.close[i];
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
    this.near.cover(this.reach, this.source.solid);
  }
}
