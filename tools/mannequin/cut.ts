import { Vector3 } from 'three';
import { type Field, sample } from './field';
import { type Face, onSeam, type Surface, type Vertex } from './surface';

/** The part of the surface that is inside every one of these borders. */
export type Outline = Field[];

/** Metres from a border within which a vertex counts as on it. */
const ON_BORDER = 2e-4;

/** A vertex this near a border, as a fraction of its edge, is moved onto it: a split would leave slivers. */
const SNAP = 0.3;

/** Metres that a cut may run on past a corner of its outline. */
const OVERRUN = 0.02;

function crosses(border: Field, a: Vertex, b: Vertex): boolean {
  const from = sample(border, a.position);
  const to = sample(border, b.position);
  return Math.min(from, to) < -ON_BORDER && Math.max(from, to) > ON_BORDER;
}

/** Where the border crosses the curved surface between two vertices, and how far along that is. */
function findCrossing(surface: Surface, border: Field, a: Vertex, b: Vertex): [t: number, at: Vertex] {
  const probe = { ...a, position: new Vector3(), normal: new Vector3() };
  const startsInside = sample(border, a.position) < 0;
  let t = 0.5;
  for (let step = 0.25; step > 2e-4; step /= 2) {
    probe.position.lerpVectors(a.position, b.position, t);
    surface.settle(probe);
    t += sample(border, probe.position) < 0 === startsInside ? step : -step;
  }
  return [t, probe];
}

function cutAlong(surface: Surface, border: Field, outline: Outline, pinned: Set<Vertex>): void {
  const matters = ([a, b]: Vertex[]): boolean =>
    crosses(border, a, b) &&
    outline.every(
      (limit: Field): boolean =>
        Math.min(sample(limit, a.position), sample(limit, b.position)) < a.position.distanceTo(b.position),
    );
  const edges = surface.edges().filter(matters);
  for (const [a, b] of edges) {
    if (!crosses(border, a, b)) continue;
    const [t, crossing] = findCrossing(surface, border, a, b);
    const near = t < 0.5 ? a : b;
    if (Math.min(t, 1 - t) > SNAP || pinned.has(near) || onSeam(near) !== onSeam(crossing)) continue;
    near.position.copy(crossing.position);
    near.normal.copy(crossing.normal);
  }
  for (const [a, b] of edges) {
    if (crosses(border, a, b)) surface.split(a, b, findCrossing(surface, border, a, b)[0]);
  }
  for (const vertex of surface.vertices) {
    if (Math.abs(sample(border, vertex.position)) <= ON_BORDER && reaches(outline, vertex))
      pinned.add(vertex);
  }
}

function reaches(outline: Outline, { position }: Vertex): boolean {
  return outline.every((border: Field): boolean => sample(border, position) <= OVERRUN);
}

/** Runs mesh edges along every outline, so that colours change crisply with no texture. */
export function cut(surface: Surface, outlines: Outline[]): void {
  const pinned = new Set<Vertex>();
  for (const outline of outlines) for (const border of outline) cutAlong(surface, border, outline, pinned);
}

/** Whether a face of a surface that was cut along the outline lies inside it. */
export function encloses(outline: Outline, [a, b, c]: Face): boolean {
  return outline.every(
    (border: Field): boolean =>
      sample(border, a.position) + sample(border, b.position) + sample(border, c.position) < 0,
  );
}
