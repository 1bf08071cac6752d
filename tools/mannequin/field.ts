import { CubicInterpolant, Line3, MathUtils, Vector3 } from 'three';
import type { Point } from '../skeleton';

/** Roughly the metres from a point to a surface, negative inside. */
export type Field = (x: number, y: number, z: number) => number;

/** A place along a loft's axis, then its extent on the two other axes, in XYZ order. Metres. */
export type Section = [at: number, uMin: number, uMax: number, vMin: number, vMax: number];

export interface Loft {
  axis: 'x' | 'y' | 'z';
  /** In rising order along the axis. */
  sections: Section[];
  /** Metres over which the first and the last end round off. */
  caps: [number, number];
  /** 2 gives elliptical sections, and more gives boxier ones. */
  squareness?: number;
}

/** A minimum whose corner is filleted over `width`. It is cubic, so that highlights cross it unbroken. */
export function softMin(a: number, b: number, width: number): number {
  const overlap = Math.max(width - Math.abs(a - b), 0) / width;
  return Math.min(a, b) - (overlap ** 3 * width) / 6;
}

/** The base with each shape added in turn, filleted over the width beside it. */
export function blend(base: Field, ...shapes: [shape: Field, width: number][]): Field {
  return (x: number, y: number, z: number): number => {
    let distance = base(x, y, z);
    for (const [shape, width] of shapes) distance = softMin(distance, shape(x, y, z), width);
    return distance;
  };
}

/** What lies inside both shapes, with the edge rounded over `width`. */
export function trim(shape: Field, limit: Field, width: number): Field {
  return (x: number, y: number, z: number): number => -softMin(-shape(x, y, z), -limit(x, y, z), width);
}

export function outside(shape: Field): Field {
  return (x: number, y: number, z: number): number => -shape(x, y, z);
}

export function grown(shape: Field, metres: number): Field {
  return (x: number, y: number, z: number): number => shape(x, y, z) - metres;
}

/** A left-side shape and its mirror image, with the crease between them softened over `width`. */
export function paired(shape: Field, width: number): Field {
  return (x: number, y: number, z: number): number => shape(Math.sqrt(x * x + width * width), y, z);
}

/** Everything behind the plane through `point` that faces `facing`. */
export function behind(point: Point, facing: Point): Field {
  const normal = new Vector3(...facing).normalize();
  const offset = normal.dot(new Vector3(...point));
  return (x: number, y: number, z: number): number => normal.x * x + normal.y * y + normal.z * z - offset;
}

function ellipsoidDistance(u: number, v: number, w: number, a: number, b: number, c: number): number {
  const level = Math.sqrt((u / a) ** 2 + (v / b) ** 2 + (w / c) ** 2);
  const slope = Math.sqrt((u / a / a) ** 2 + (v / b / b) ** 2 + (w / c / c) ** 2);
  return slope > 0 ? (level * (level - 1)) / slope : -Math.min(a, b, c);
}

/** An ellipsoid, turned by `roll` radians about Z. */
export function ellipsoid([cx, cy, cz]: Point, [a, b, c]: Point, roll: number = 0): Field {
  const cos = Math.cos(roll);
  const sin = Math.sin(roll);
  return (x: number, y: number, z: number): number =>
    ellipsoidDistance((x - cx) * cos + (y - cy) * sin, (y - cy) * cos - (x - cx) * sin, z - cz, a, b, c);
}

/** A capsule whose radius changes from end to end. */
export function taper(from: Point, to: Point, fromRadius: number, toRadius: number): Field {
  const line = new Line3(new Vector3(...from), new Vector3(...to));
  const point = new Vector3();
  const nearest = new Vector3();
  return (x: number, y: number, z: number): number => {
    const t = line.closestPointToPointParameter(point.set(x, y, z), true);
    return line.at(t, nearest).distanceTo(point) - MathUtils.lerp(fromRadius, toRadius, t);
  };
}

/** A smooth solid through cross-sections, so that its front and side silhouettes are set directly. */
export function loft({ axis, sections, caps, squareness = 2 }: Loft): Field {
  const places = sections.map((section: Section): number => section[0]);
  const extents = sections.flatMap((section: Section): number[] => section.slice(1));
  const outline = new CubicInterpolant(new Float64Array(places), new Float64Array(extents), 4);
  const first = places[0];
  const last = places[places.length - 1];
  const along = (t: number, u: number, v: number): number => {
    const [uMin, uMax, vMin, vMax] = outline.evaluate(MathUtils.clamp(t, first, last));
    const a = (uMax - uMin) / 2;
    const b = (vMax - vMin) / 2;
    const du = Math.abs(u - uMin - a);
    const dv = Math.abs(v - vMin - b);
    const round = Math.sqrt((du / a) ** 2 + (dv / b) ** 2);
    const boxy = ((du / a) ** squareness + (dv / b) ** squareness) ** (1 / squareness);
    const shrink = round > 0 ? boxy / round : 1;
    const early = first + caps[0] - t;
    const late = t - last + caps[1];
    const cap = early > late ? caps[0] : caps[1];
    return ellipsoidDistance(du * shrink, dv * shrink, Math.max(early, late, 0), a, b, cap);
  };
  if (axis === 'x') return along;
  if (axis === 'y') return (x: number, y: number, z: number): number => along(y, x, z);
  return (x: number, y: number, z: number): number => along(z, x, y);
}

/** The field's slope, measured over `reach` metres each way. */
export function gradient(field: Field, { x, y, z }: Vector3, reach: number, target: Vector3): Vector3 {
  return target
    .set(
      field(x + reach, y, z) - field(x - reach, y, z),
      field(x, y + reach, z) - field(x, y - reach, z),
      field(x, y, z + reach) - field(x, y, z - reach),
    )
    .divideScalar(2 * reach);
}

export function sample(field: Field, { x, y, z }: Vector3): number {
  return field(x, y, z);
}
