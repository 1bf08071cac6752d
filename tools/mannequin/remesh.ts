import { Triangle, Vector3 } from 'three';
import { type Face, facesAlong, neighbours, onSeam, replaced, type Surface, type Vertex } from './surface';

/** The edge length wanted, in metres, where the surface bends with the given radius. */
export type Spacing = (position: Vector3, radius: number) => number;

/** How fast edges may lengthen with distance from a fine area. */
const GRADING = 0.45;

const normal = new Vector3();

function stretch(a: Vertex, b: Vertex): number {
  return (2 * a.position.distanceTo(b.position)) / (a.spacing + b.spacing);
}

/** The cosine of the widest angle between the face and the true surface at its corners. */
function alignment([a, b, c]: Face): number {
  Triangle.getNormal(a.position, b.position, c.position, normal);
  return Math.min(normal.dot(a.normal), normal.dot(b.normal), normal.dot(c.normal));
}

/** Whether swapping the faces would fold the mesh, or deepen a fold that is there. */
function folds(before: Iterable<Face>, after: Face[]): boolean {
  const worst = Math.min(...after.map(alignment));
  return worst < 0.6 && worst < Math.min(...[...before].map(alignment));
}

function measure(surface: Surface, spacing: Spacing): void {
  for (const vertex of surface.vertices) {
    let radius = Infinity;
    for (const other of neighbours(vertex)) {
      const turn = vertex.normal.distanceTo(other.normal) + 1e-9;
      radius = Math.min(radius, vertex.position.distanceTo(other.position) / turn);
    }
    vertex.spacing = spacing(vertex.position, radius);
  }
  for (const [a, b] of surface.edges()) {
    const slack = GRADING * a.position.distanceTo(b.position);
    a.spacing = Math.min(a.spacing, b.spacing + slack);
    b.spacing = Math.min(b.spacing, a.spacing + slack);
  }
}

/** Merges `from` into `to`, unless that would pinch or fold the mesh or leave an overlong edge. */
function collapse(surface: Surface, from: Vertex, to: Vertex): boolean {
  const lost = facesAlong(from, to);
  if (lost.length === 0 || (onSeam(from) && lost.length !== 1)) return false;
  const ring = [...neighbours(from)];
  if (ring.some((other: Vertex): boolean => stretch(other, to) > 1.45)) return false;
  const far = neighbours(to);
  if (ring.filter((other: Vertex): boolean => far.has(other)).length !== lost.length) return false;
  const moved = [...from.faces]
    .filter((face: Face): boolean => !lost.includes(face))
    .map((face: Face): Face => replaced(face, from, to));
  if (folds(from.faces, moved)) return false;
  for (const face of [...from.faces]) surface.removeFace(face);
  for (const face of moved) surface.addFace(face);
  surface.vertices.delete(from);
  return true;
}

function angleAt(apex: Vertex, a: Vertex, b: Vertex): number {
  return a.position.clone().sub(apex.position).angleTo(b.position.clone().sub(apex.position));
}

/** Turns the edge to join the two opposite corners, if that gives fatter triangles. */
function flip(surface: Surface, a: Vertex, b: Vertex): void {
  const pair = facesAlong(a, b);
  if (pair.length !== 2) return;
  const [c, d] = pair.flat().filter((corner: Vertex): boolean => corner !== a && corner !== b);
  if (angleAt(c, a, b) + angleAt(d, a, b) <= Math.PI) return;
  if (facesAlong(c, d).length > 0 || (onSeam(c) && onSeam(d))) return;
  const turned = [replaced(pair[0], a, d), replaced(pair[1], b, c)];
  if (folds(pair, turned)) return;
  for (const face of pair) surface.removeFace(face);
  for (const face of turned) surface.addFace(face);
}

/** Slides the vertex along the surface toward the middle of its faces. */
function relax(surface: Surface, vertex: Vertex): void {
  const shift = new Vector3();
  const middle = new Vector3();
  let total = 0;
  for (const [a, b, c] of vertex.faces) {
    const triangle = new Triangle(a.position, b.position, c.position);
    const weight = triangle.getArea() / (a.spacing + b.spacing + c.spacing) ** 2 + 1e-12;
    shift.addScaledVector(triangle.getMidpoint(middle), weight);
    total += weight;
  }
  shift.divideScalar(total).sub(vertex.position).projectOnPlane(vertex.normal);
  if (onSeam(vertex)) shift.x = 0;
  vertex.position.add(shift);
  surface.settle(vertex);
}

/** Evens the mesh into near-equilateral triangles of the size asked for. */
export function remesh(surface: Surface, spacing: Spacing, rounds: number): void {
  for (let round = 0; round < rounds; round++) {
    measure(surface, spacing);
    // The last rounds only smooth, so that no freshly made sliver survives.
    if (round < rounds - 3) {
      for (const [a, b] of surface.edges()) if (stretch(a, b) > 1.4) surface.split(a, b, 0.5);
      for (const [a, b] of surface.edges()) {
        if (stretch(a, b) < 0.75 && !collapse(surface, a, b)) collapse(surface, b, a);
      }
    }
    for (const [a, b] of surface.edges()) flip(surface, a, b);
    for (const vertex of surface.vertices) relax(surface, vertex);
  }
}
