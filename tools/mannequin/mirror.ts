import { oppositeJoint } from './joints';
import { type Face, onSeam, type Vertex } from './surface';
import { influencesAt } from './weights';

/** Flat vertex attributes and triangle indices, as glTF stores them. */
export interface SkinnedGeometry {
  positions: number[];
  normals: number[];
  joints: number[];
  weights: number[];
  indices: number[];
}

/** Skins faces of the left half, and joins them to their mirror image. */
export function mirror(faces: Face[]): SkinnedGeometry {
  const geometry: SkinnedGeometry = { positions: [], normals: [], joints: [], weights: [], indices: [] };
  const written = new Map<string, number>();

  function indexOf(vertex: Vertex, wanted: 1 | -1): number {
    const side = onSeam(vertex) ? 1 : wanted;
    const key = `${vertex.id} ${side}`;
    const known = written.get(key);
    if (known !== undefined) return known;
    const { position, normal } = vertex;
    geometry.positions.push(side * position.x, position.y, position.z);
    geometry.normals.push(side * normal.x, normal.y, normal.z);
    const influences = influencesAt(position);
    for (let slot = 0; slot < 4; slot++) {
      const { joint, weight } = influences[slot] ?? { joint: 0, weight: 0 };
      geometry.joints.push(side === 1 ? joint : oppositeJoint(joint));
      geometry.weights.push(weight);
    }
    written.set(key, written.size);
    return written.size - 1;
  }

  for (const [a, b, c] of faces) geometry.indices.push(indexOf(a, 1), indexOf(b, 1), indexOf(c, 1));
  for (const [a, b, c] of faces) geometry.indices.push(indexOf(a, -1), indexOf(c, -1), indexOf(b, -1));
  return geometry;
}
