import { Vector3 } from 'three';
import { type Field, gradient, sample } from './field';

export interface Vertex {
  /** Rises in order of creation, which gives each edge one direction. */
  id: number;
  position: Vector3;
  normal: Vector3;
  /** Metres that the edges around it should measure. */
  spacing: number;
  faces: Set<Face>;
}

/** Corners, anticlockwise from outside. */
export type Face = [Vertex, Vertex, Vertex];
export type Edge = [Vertex, Vertex];

const slope = new Vector3();

/** Whether the vertex is on x = 0, where the half that is modelled meets its mirror image. */
export function onSeam(vertex: Vertex): boolean {
  return vertex.position.x === 0;
}

export function neighbours(vertex: Vertex): Set<Vertex> {
  const ring = new Set<Vertex>();
  for (const face of vertex.faces) for (const corner of face) if (corner !== vertex) ring.add(corner);
  return ring;
}

export function facesAlong(a: Vertex, b: Vertex): Face[] {
  return [...a.faces].filter((face: Face): boolean => b.faces.has(face));
}

export function replaced(face: Face, from: Vertex, to: Vertex): Face {
  return face.map((corner: Vertex): Vertex => (corner === from ? to : corner)) as Face;
}

/** An editable triangle mesh on the left half of a field's surface. */
export class Surface {
  readonly vertices = new Set<Vertex>();
  readonly faces = new Set<Face>();
  private created = 0;

  constructor(readonly field: Field) {}

  addVertex(position: Vector3, spacing: number): Vertex {
    const vertex = { id: this.created++, position, normal: new Vector3(), spacing, faces: new Set<Face>() };
    this.vertices.add(vertex);
    return vertex;
  }

  addFace(face: Face): void {
    this.faces.add(face);
    for (const corner of face) corner.faces.add(face);
  }

  removeFace(face: Face): void {
    this.faces.delete(face);
    for (const corner of face) corner.faces.delete(face);
  }

  edges(): Edge[] {
    const edges: Edge[] = [];
    for (const a of this.vertices) for (const b of neighbours(a)) if (a.id < b.id) edges.push([a, b]);
    return edges;
  }

  /** Moves the vertex onto the surface, and takes its normal from the field, which has no facets. */
  settle(vertex: Vertex): void {
    const { position, normal } = vertex;
    const seam = onSeam(vertex);
    for (let step = 0; step < 6; step++) {
      const distance = sample(this.field, position);
      if (Math.abs(distance) < 2e-6) break;
      gradient(this.field, position, 2e-4, slope);
      if (seam) slope.x = 0;
      position.sub(slope.multiplyScalar(distance / slope.lengthSq()).clampLength(0, 0.004));
    }
    if (!seam) position.x = Math.max(position.x, 1e-4);
    // A feature smaller than the triangles would show in the normals as speckle, so it is averaged out.
    gradient(this.field, position, 0.25 * vertex.spacing, normal);
    if (seam) normal.x = 0;
    normal.normalize();
  }

  /** Puts a new vertex on the edge, a fraction `t` of the way from `a` to `b`. */
  split(a: Vertex, b: Vertex, t: number): Vertex {
    const middle = this.addVertex(a.position.clone().lerp(b.position, t), (a.spacing + b.spacing) / 2);
    this.settle(middle);
    for (const face of facesAlong(a, b)) {
      this.removeFace(face);
      this.addFace(replaced(face, a, middle));
      this.addFace(replaced(face, b, middle));
    }
    return middle;
  }
}
