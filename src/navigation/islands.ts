import * as nav from 'navcat';
import type { Vector3 } from 'three';

/** Stands for no island, where an island's number is expected. */
export const NO_ISLAND = -1;

const nearest = nav.createFindNearestPolyResult();

/** Numbers the parts of a mesh that no walk joins. */
export class Islands {
  /** By each polygon's node. */
  private readonly numbers: number[];

  constructor(readonly mesh: nav.NavMesh) {
    const numbers = mesh.nodes.map(() => NO_ISLAND);
    for (let first = 0; first < numbers.length; first++) {
      const open = [first];
      for (let node = open.pop(); node !== undefined; node = open.pop()) {
        if (numbers[node] !== NO_ISLAND) continue;
        numbers[node] = first;
        for (const link of mesh.nodes[node].links) open.push(mesh.links[link].toNodeIndex);
      }
    }
    this.numbers = numbers;
  }

  /** Whether a point is over or under one of the mesh's tiles. */
  covers(point: Vector3): boolean {
    const [x, y] = nav.worldToTilePosition([0, 0], this.mesh, point.toArray());
    return nav.getTilesAt(this.mesh, x, y).length > 0;
  }

  /** The island nearest to a point, within some metres of it along each axis. */
  at(point: Vector3, reach: number): number {
    nav.findNearestPoly(nearest, this.mesh, point.toArray(), [reach, reach, reach], nav.ANY_QUERY_FILTER);
    return nearest.success ? this.numbers[nav.getNodeByRef(this.mesh, nearest.nodeRef).index] : NO_ISLAND;
  }
}
