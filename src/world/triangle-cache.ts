import { Box3 } from 'three';
import type { CollisionMesh } from './collision-mesh.js';
import { CollisionTriangle } from './collision-triangle.js';

/**
 * Metres around a query that are read from the BVH. The usual margin holds a run-ahead as well as the body; it is
 * wider where the level is sparse, and narrower where it is very dense.
 */
const MARGIN = { least: 0.5, usual: 4, most: 16 };
const TRIANGLES = { few: 8, many: 32, most: 2000 };
/** Metres around a query that are picked out of those. */
const CLOSE = 0.3;

/** The triangles near a moving query, in the BVH's order. They are kept at two ranges, so that few need testing. */
export class TriangleCache {
  /** The first `count` include all that touch the box last given to `cover`. */
  readonly close: CollisionTriangle[] = [];
  count = 0;
  private readonly closeBox = new Box3();
  private readonly wide: CollisionTriangle[] = [];
  private wideCount = 0;
  private readonly wideBox = new Box3();
  /** The bounds of each of the wide ones, side by side, since a walk through objects misses the cache. */
  private bounds = new Float64Array(6 * TRIANGLES.many);
  private margin = MARGIN.usual;
  private solid: CollisionMesh | null = null;

  cover(reach: Box3, solid: CollisionMesh | null): void {
    if (solid === this.solid && this.closeBox.containsBox(reach)) return;
    const { min, max } = this.closeBox.copy(reach).expandByScalar(CLOSE);
    if (solid !== this.solid || this.wideCount > TRIANGLES.most || !this.wideBox.containsBox(this.closeBox)) {
      this.solid = solid;
      this.gather(reach);
    }
    const { bounds, wide, close } = this;
    const all = this.wideCount <= TRIANGLES.few;
    if (all) this.closeBox.copy(this.wideBox);
    let count = 0;
    for (let i = 0, at = 0; i < this.wideCount; i++, at += 6) {
      if (bounds[at] > max.x || bounds[at + 3] < min.x || bounds[at + 2] > max.z || bounds[at + 5] < min.z)
        continue;
      if (bounds[at + 1] <= max.y && bounds[at + 4] >= min.y) close[count++] = wide[i];
    }
    this.count = count;
  }

  private gather(reach: Box3): void {
    const roomy = this.wideCount < (this.margin < MARGIN.usual ? TRIANGLES.most / 5 : TRIANGLES.few);
    if (roomy) this.margin = Math.min(MARGIN.most, this.margin * 2);
    for (; ; this.margin /= 2) {
      this.wideBox.copy(reach).expandByScalar(this.margin);
      this.wideCount = 0;
      const crowded = this.solid?.bvh.shapecast(this.callbacks);
      if (!crowded) return;
    }
  }

  private readonly callbacks = {
    intersectsBounds: (box: Box3): boolean => box.intersectsBox(this.wideBox),
    /** True gives up, to try again with half the margin. */
    intersectsRange: (first: number, count: number): boolean => {
      const { positions, corners } = this.solid as CollisionMesh;
      for (let i = first; i < first + count; i++) {
        this.wide[this.wideCount] ??= new CollisionTriangle();
        const triangle = this.wide[this.wideCount];
        if (triangle.read(positions, corners, 3 * i) && triangle.bounds.intersectsBox(this.wideBox))
          this.keep(triangle);
      }
      return (
        this.margin > MARGIN.least &&
        this.wideCount > (this.margin > MARGIN.usual ? TRIANGLES.many : TRIANGLES.most)
      );
    },
  };

  private keep({ bounds: { min, max } }: CollisionTriangle): void {
    const at = 6 * this.wideCount++;
    if (at === this.bounds.length) {
      const grown = new Float64Array(2 * at);
      grown.set(this.bounds);
      this.bounds = grown;
    }
    const { bounds } = this;
    bounds[at] = min.x;
    bounds[at + 1] = min.y;
    bounds[at + 2] = min.z;
    bounds[at + 3] = max.x;
    bounds[at + 4] = max.y;
    bounds[at + 5] = max.z;
  }
}
