import { Vector3 } from 'three';
import type { Finish } from './panels';
import { type Edge, type Face, facesAlong, onSeam, type Surface, type Vertex } from './surface';

/** Metres that a plate stands above the suit, and that its bevel spreads at the foot. */
const THICKNESS = 0.002;
const BEVEL = 0.0012;

/** Metres. Cutting leaves the edge of the sole a hair off the floor. */
const ON_FLOOR = 3e-4;

const DOWN = new Vector3(0, -1, 0);

/** Makes a copy of each vertex it is given, once, and changes it with `edit`. */
function copier(surface: Surface, edit: (copy: Vertex, source: Vertex) => void): (source: Vertex) => Vertex {
  const copies = new Map<Vertex, Vertex>();
  return (source: Vertex): Vertex => {
    let copy = copies.get(source);
    if (!copy) {
      copy = surface.addVertex(source.position.clone(), source.spacing);
      copy.normal.copy(source.normal);
      edit(copy, source);
      copies.set(source, copy);
    }
    return copy;
  };
}

/** The edges where a raised face meets one that is not, each in its raised face's direction. */
function findRim(painted: Map<Face, Finish>): Map<Edge, Finish> {
  const rim = new Map<Edge, Finish>();
  for (const [face, finish] of painted) {
    if (!finish.raised) continue;
    for (const [i, a] of face.entries()) {
      const b = face[(i + 1) % 3];
      if (facesAlong(a, b).some((other: Face): boolean => !painted.get(other)?.raised))
        rim.set([a, b], finish);
    }
  }
  return rim;
}

/** Lifts the raised finishes off the suit, and closes each step with a bevel that catches the light. */
export function raisePlates(surface: Surface, painted: Map<Face, Finish>): void {
  const rim = findRim(painted);
  const outward = new Map<Vertex, Vector3>();
  for (const [a, b] of rim.keys()) {
    for (const end of [a, b]) {
      const away = b.position.clone().sub(a.position).cross(end.normal);
      if (onSeam(end)) away.x = 0;
      outward.set(end, away.add(outward.get(end) ?? new Vector3()));
    }
  }

  const lifted = copier(surface, ({ position, normal }: Vertex): void => {
    position.addScaledVector(normal, THICKNESS);
  });
  for (const [face, finish] of [...painted]) {
    if (finish.raised && painted.delete(face)) painted.set(face.map(lifted) as Face, finish);
  }

  for (const [vertex, away] of outward) vertex.position.addScaledVector(away.normalize(), BEVEL);
  const foot = copier(surface, ({ normal }: Vertex, source: Vertex): void => {
    normal.lerp(outward.get(source) as Vector3, 0.8).normalize();
  });
  for (const [[a, b], finish] of rim) {
    painted.set([lifted(b), lifted(a), foot(a)], finish);
    painted.set([lifted(b), foot(a), foot(b)], finish);
  }
}

/** Presses whatever is below the floor onto it, with normals of its own so that the edge is hard. */
export function flattenSoles(surface: Surface, painted: Map<Face, Finish>): void {
  for (const { position } of surface.vertices) if (position.y < ON_FLOOR) position.y = 0;
  const underneath = copier(surface, ({ normal }: Vertex): void => {
    normal.copy(DOWN);
  });
  for (const [face, finish] of [...painted]) {
    const flat = face.every(({ position }: Vertex): boolean => position.y === 0);
    if (flat && painted.delete(face)) painted.set(face.map(underneath) as Face, finish);
  }
}
