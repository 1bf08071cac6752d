import type { Vector2Like } from 'three';

const EPSILON = 1e-9;

/**
 * Weights in a plane, which add up to exactly the point asked for. The samples are joined into Delaunay
 * cells. Samples on one circle, such as a grid's corners, stay one cell instead of being cut by a diagonal
 * that would depend on their order, and favour one side. A point outside takes the nearest edge.
 */
export class DelaunayCells {
  /** Each sample's x, scaled to the samples' range. */
  private readonly xs: Float64Array;
  /** Each sample's y, scaled likewise. */
  private readonly ys: Float64Array;
  private readonly scaleX: number;
  private readonly scaleY: number;
  /** Corners, anticlockwise. */
  private readonly cells: number[][] = [];
  private readonly edges: number[][] = [];
  private readonly areas: Float64Array;

  constructor(points: readonly Vector2Like[]) {
    this.scaleX = 1 / (rangeOf(points.map(({ x }) => x)) || 1);
    this.scaleY = 1 / (rangeOf(points.map(({ y }) => y)) || 1);
    this.xs = Float64Array.from(points, ({ x }) => x * this.scaleX);
    this.ys = Float64Array.from(points, ({ y }) => y * this.scaleY);
    this.areas = new Float64Array(points.length);
    const all = points.map((_, i) => i);
    for (const a of all) {
      for (const b of all.slice(a + 1)) for (const c of all.slice(b + 1)) this.tryCell(a, b, c, all);
    }
    for (const cell of this.cells)
      cell.forEach((corner, i) => void this.edges.push([corner, cell[(i + 1) % cell.length]]));
    if (this.cells.length === 0) {
      all.sort((a, b) => this.xs[a] - this.xs[b] || this.ys[a] - this.ys[b]);
      this.edges = all.map((sample, i) => [sample, all[Math.min(i + 1, all.length - 1)]]);
    }
  }

  weigh(point: Vector2Like, weights: Float64Array): void {
    weights.fill(0);
    for (let i = 0; i < this.cells.length; i++) if (this.weighInside(this.cells[i], point, weights)) return;
    this.weighOnNearestEdge(point, weights);
  }

  /** Keeps the cell on the circle through three samples, if that holds no other sample. */
  private tryCell(a: number, b: number, c: number, all: number[]): void {
    const { xs, ys } = this;
    const [bx, by, cx, cy] = [xs[b] - xs[a], ys[b] - ys[a], xs[c] - xs[a], ys[c] - ys[a]];
    const cross = 2 * (bx * cy - by * cx);
    if (Math.abs(cross) < EPSILON) return;
    const x = xs[a] + (cy * (bx * bx + by * by) - by * (cx * cx + cy * cy)) / cross;
    const y = ys[a] + (bx * (cx * cx + cy * cy) - cx * (bx * bx + by * by)) / cross;
    const beyond = (i: number): number => Math.hypot(xs[i] - x, ys[i] - y) - Math.hypot(xs[a] - x, ys[a] - y);
    if (all.some((i) => beyond(i) < -EPSILON)) return;
    const corners = all.filter((i) => beyond(i) <= EPSILON);
    if (corners[2] !== c) return;
    const bearing = (i: number): number => Math.atan2(ys[i] - y, xs[i] - x);
    this.cells.push(corners.sort((i, j) => bearing(i) - bearing(j)));
  }

  /** Wachspress coordinates: barycentric in a triangle, bilinear in a rectangle. */
  private weighInside(cell: number[], point: Vector2Like, weights: Float64Array): boolean {
    const { xs, ys, areas } = this;
    const x = point.x * this.scaleX;
    const y = point.y * this.scaleY;
    const count = cell.length;
    for (let i = 0; i < count; i++) {
      const a = cell[i];
      const b = cell[(i + 1) % count];
      areas[i] = (xs[a] - x) * (ys[b] - y) - (ys[a] - y) * (xs[b] - x);
      if (areas[i] < EPSILON) return false;
    }
    let total = 0;
    for (let i = 0; i < count; i++) {
      const last = (i + count - 1) % count;
      const a = cell[last];
      const b = cell[i];
      const c = cell[(i + 1) % count];
      const corner = (xs[b] - xs[a]) * (ys[c] - ys[a]) - (ys[b] - ys[a]) * (xs[c] - xs[a]);
      weights[b] = corner / (areas[last] * areas[i]);
      total += weights[b];
    }
    for (let i = 0; i < count; i++) weights[cell[i]] /= total;
    return true;
  }

  private weighOnNearestEdge(point: Vector2Like, weights: Float64Array): void {
    const { xs, ys, edges } = this;
    let least = Infinity;
    let nearest = 0;
    let share = 0;
    for (let i = 0; i < edges.length; i++) {
      const a = edges[i][0];
      const dx = xs[edges[i][1]] - xs[a];
      const dy = ys[edges[i][1]] - ys[a];
      const x = point.x * this.scaleX - xs[a];
      const y = point.y * this.scaleY - ys[a];
      const t = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy + 1e-300)));
      const distance = (x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy);
      if (distance < least) {
        least = distance;
        nearest = i;
        share = t;
      }
    }
    weights[edges[nearest][0]] += 1 - share;
    weights[edges[nearest][1]] += share;
  }
}

function rangeOf(values: number[]): number {
  return Math.max(...values) - Math.min(...values);
}
