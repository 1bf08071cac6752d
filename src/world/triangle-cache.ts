import { Box3 } from 'three';
import { BoundsList } from './bounds-list.js';
import type { CollisionMesh } from './collision-mesh.js';
import { CollisionTriangle } from './collision-triangle.js';

/**
 * Metres around a query that are read from the BVH. The usual margin holds a run-ahead as well as the body; it is
 * wider where the level is sparse, and narrower where it is very dense.
 */
const MARGIN = { least: 0.5, usual: 4, most: 16 };
const TRIANGLES = { few: 8, many: 32, most: 2000 };
/** Metres around a query that are picked out of those. */
const CLOSE = 0.5;
/** Triangles that share a box. Those that follow each other in a BVH lie together. */
const GROUP = 8;

const group = new Box3();

/** The triangles near a moving query, in the BVH's order. They are kept at two ranges, so that few need testing. */
export class TriangleCache {
  /** The first `count` include all that touch the box last given to `cover`. */
  readonly close: CollisionTriangle[] = [];
  private readonly closeBounds = new BoundsList();
  private readonly closeBox = new Box3();
  private readonly wide: CollisionTriangle[] = [];
  private readonly wideBounds = new BoundsList();
  private readonly groupBounds = new BoundsList();
  private readonly wideBox = new Box3();
  private margin = MARGIN.usual;
  private solid: CollisionMesh | null = null;

  get count(): number {
    return this.closeBounds.count;
  }

  cover(reach: Box3, solid: CollisionMesh | null): void {
    if (solid !== this.solid || !this.closeBox.containsBox(reach)) this.pick(reach, solid);
  }

  /** The first of `close`, from an index on, that touches a box; `count` if none does. */
  next(reach: Box3, from: number): number {
    return this.closeBounds.findTouching(reach, from, this.closeBounds.count);
  }

  private pick(reach: Box3, solid: CollisionMesh | null): void {
    const { closeBox, closeBounds, wideBounds, groupBounds } = this;
    closeBox.copy(reach).expandByScalar(CLOSE);
    if (solid !== this.solid || wideBounds.count > TRIANGLES.most || !this.wideBox.containsBox(closeBox)) {
      this.solid = solid;
      this.gather(reach);
    }
    if (wideBounds.count <= TRIANGLES.few) closeBox.copy(this.wideBox);
    closeBounds.count = 0;
    const groups = groupBounds.count;
    for (
      let g = groupBounds.findTouching(closeBox, 0, groups);
      g < groups;
      g = groupBounds.findTouching(closeBox, g + 1, groups)
    ) {
      const end = Math.min(wideBounds.count, GROUP * (g + 1));
      for (
        let i = wideBounds.findTouching(closeBox, GROUP * g, end);
        i < end;
        i = wideBounds.findTouching(closeBox, i + 1, end)
      ) {
        this.close[closeBounds.count] = this.wide[i];
        closeBounds.push(this.wide[i].bounds);
      }
    }
  }

  private gather(reach: Box3): void {
    const { wideBounds, groupBounds } = this;
    const roomy = wideBounds.count < (this.margin < MARGIN.usual ? TRIANGLES.most / 5 : TRIANGLES.few);
    if (roomy) this.margin = Math.min(MARGIN.most, this.margin * 2);
    for (; ; this.margin /= 2) {
      this.wideBox.copy(reach).expandByScalar(this.margin);
      wideBounds.count = 0;
      const crowded = this.solid?.bvh.shapecast(this.callbacks);
      if (!crowded) break;
    }
    groupBounds.count = 0;
    for (let first = 0; first < wideBounds.count; first += GROUP) {
      group.makeEmpty();
      for (let i = first; i < Math.min(wideBounds.count, first + GROUP); i++)
        group.union(this.wide[i].bounds);
      groupBounds.push(group);
    }
  }

  private readonly callbacks = {
    intersectsBounds: (box: Box3): boolean => box.intersectsBox(this.wideBox),
    /** True gives up, to try again with half the margin. */
    intersectsRange: (first: number, count: number): boolean => {
      const { wide, wideBounds, margin } = this;
      const { positions, corners } = this.solid as CollisionMesh;
      for (let i = first; i < first + count; i++) {
        wide[wideBounds.count] ??= new CollisionTriangle();
        const triangle = wide[wideBounds.count];
        if (triangle.read(positions, corners, 3 * i) && triangle.bounds.intersectsBox(this.wideBox))
          wideBounds.push(triangle.bounds);
      }
      return (
        margin > MARGIN.least && wideBounds.count > (margin > MARGIN.usual ? TRIANGLES.many : TRIANGLES.most)
      );
    },
  };
}
