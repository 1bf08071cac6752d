import { Triangle, Vector3 } from 'three';
import type { Field } from './field';
import { type Face, Surface, type Vertex } from './surface';

/** Where the grid's planes cross X, Y and Z, in rising order. */
export type Grid = [number[], number[], number[]];

interface Sample {
  key: number;
  position: Vector3;
  value: number;
}

/** A cube's corners, numbered by XYZ bits, as six tetrahedra that match up with the next cube's. */
const TETRAHEDRA = [
  [0, 1, 3, 7],
  [0, 1, 5, 7],
  [0, 2, 3, 7],
  [0, 2, 6, 7],
  [0, 4, 5, 7],
  [0, 4, 6, 7],
];

/** Planes from `start` through each stretch in turn, so that only the fingers pay for a fine grid. */
export function planes(start: number, ...stretches: [until: number, step: number][]): number[] {
  const places = [start];
  for (const [until, step] of stretches) {
    for (let at = places[places.length - 1]; at < until; at += step) places.push(at + step);
  }
  return places;
}

function sampleGrid(field: Field, [xs, ys, zs]: Grid): Float64Array {
  const values = new Float64Array(xs.length * ys.length * zs.length);
  let key = 0;
  for (const z of zs) {
    for (const y of ys) {
      let clearUntil = -Infinity;
      for (const x of xs) {
        const value = x < clearUntil ? 1 : field(x, y, z);
        // Far outside only the sign matters. The field is not an exact distance, so the leap is short.
        if (x >= clearUntil && value > 0.06) clearUntil = x + 0.03;
        values[key++] = value;
      }
    }
  }
  return values;
}

/** Marching tetrahedra: ragged triangles, but always a manifold, which remeshing needs. */
export function polygonize(field: Field, grid: Grid): Surface {
  const [xs, ys, zs] = grid;
  const values = sampleGrid(field, grid);
  const surface = new Surface(field);
  const crossings = new Map<number, Vertex>();
  const normal = new Vector3();

  function crossing(inner: Sample, outer: Sample): Vertex {
    const key = inner.key * values.length + outer.key;
    const t = Math.min(Math.max(inner.value / (inner.value - outer.value), 0.05), 0.95);
    const vertex =
      crossings.get(key) ?? surface.addVertex(inner.position.clone().lerp(outer.position, t), 0.004);
    crossings.set(key, vertex);
    return vertex;
  }

  function addFacing(face: Face, outer: Sample): void {
    const [a, b, c] = face;
    Triangle.getNormal(a.position, b.position, c.position, normal);
    surface.addFace(normal.dot(outer.position) > normal.dot(a.position) ? face : [a, c, b]);
  }

  function march(corners: Sample[]): void {
    const inner = corners.filter(({ value }: Sample): boolean => value < 0);
    const outer = corners.filter(({ value }: Sample): boolean => value >= 0);
    const [a, b, c, d] = inner.flatMap((from: Sample): Vertex[] =>
      outer.map((to: Sample): Vertex => crossing(from, to)),
    );
    if (a) addFacing([a, b, c], outer[0]);
    if (d) addFacing([b, c, d], outer[0]);
  }

  const keyOf = (i: number, j: number, k: number, corner: number): number =>
    i + (corner & 1) + xs.length * (j + ((corner >> 1) & 1) + ys.length * (k + (corner >> 2)));

  for (let k = 0; k < zs.length - 1; k++) {
    for (let j = 0; j < ys.length - 1; j++) {
      for (let i = 0; i < xs.length - 1; i++) {
        let inside = 0;
        for (let corner = 0; corner < 8; corner++) if (values[keyOf(i, j, k, corner)] < 0) inside++;
        if (inside === 0 || inside === 8) continue;
        const cornerAt = (corner: number): Sample => ({
          key: keyOf(i, j, k, corner),
          position: new Vector3(xs[i + (corner & 1)], ys[j + ((corner >> 1) & 1)], zs[k + (corner >> 2)]),
          value: values[keyOf(i, j, k, corner)],
        });
        for (const tetrahedron of TETRAHEDRA) march(tetrahedron.map(cornerAt));
      }
    }
  }
  for (const vertex of surface.vertices) surface.settle(vertex);
  return surface;
}
