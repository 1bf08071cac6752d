import type { Capsule, World, WorldHit, WorldOverlap } from 'forestep';
import type { Vector3 } from 'three';

type Plane = [normal: Vector3, through: Vector3];

/** A world of solid half-spaces, written from the published types alone. */
export class PlaneWorld implements World {
  revision = 0;

  constructor(private readonly planes: Plane[]) {}

  add(...plane: Plane): void {
    this.planes.push(plane);
    this.revision++;
  }

  raycast(origin: Vector3, direction: Vector3, far: number): WorldHit | null {
    return this.sweep(origin, direction, far, { radius: 0, height: 0 });
  }

  sweep(origin: Vector3, direction: Vector3, far: number, capsule: Capsule): WorldHit | null {
    const hits = this.planes.flatMap(([normal, through]) => {
      const point = nearestTo(normal, origin, capsule);
      const distance = point.clone().sub(through).dot(normal) / -direction.dot(normal);
      const meets = direction.dot(normal) < 0 && distance >= 0 && distance <= far;
      return meets
        ? { distance, point: point.addScaledVector(direction, distance), normal, object: null }
        : [];
    });
    return hits.sort((a, b) => a.distance - b.distance)[0] ?? null;
  }

  overlap(position: Vector3, capsule: Capsule): WorldOverlap | null {
    const overlaps = this.planes.map(([normal, through]) => {
      const point = nearestTo(normal, position, capsule);
      const depth = through.clone().sub(point).dot(normal);
      return { depth, point: point.addScaledVector(normal, depth), normal, object: null };
    });
    return overlaps.filter(({ depth }) => depth > 0).sort((a, b) => b.depth - a.depth)[0] ?? null;
  }
}

/** The point of a capsule that is furthest against a normal. */
function nearestTo(normal: Vector3, lowest: Vector3, { radius, height }: Capsule): Vector3 {
  const centre = lowest.clone().setY(lowest.y + (normal.y >= 0 ? radius : height - radius));
  return centre.addScaledVector(normal, -radius);
}
