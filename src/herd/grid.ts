import type { Animals } from './animals.js';

/** The most neighbours that an animal heeds, and how far off they may be, in metres. */
export const NEIGHBOURS = 8;
export const REACH = 12;
/** Metres along a cell's side. */
const CELL = 3;
/** The most animals looked at in one row of cells, so that a pile of them costs no more than a crowd. */
const PER_ROW = 96;
/** The most cells along either side of a search. */
const SPAN = (2 * REACH) / CELL + 2;

/** A spatial hash of animals. It covers any plain, and its size depends only on their number. */
export class Grid {
  /** Where each bucket's animals begin in `order`. Cells side by side have buckets side by side. */
  private readonly starts: Int32Array;
  private readonly buckets: Int32Array;
  private readonly order: Int32Array;
  private readonly mask: number;
  private readonly rowStride: number;
  private readonly found = new Int32Array(SPAN * PER_ROW + 1);
  private readonly distances = new Float64Array(this.found.length);

  constructor(private readonly animals: Animals) {
    const size = 2 ** Math.ceil(Math.log2(Math.max(256, 2 * animals.count)));
    this.starts = new Int32Array(size + 1);
    this.buckets = new Int32Array(animals.count);
    this.order = new Int32Array(animals.count);
    this.mask = (size - 1) | 0;
    // The golden ratio keeps the rows of any small block of cells apart.
    this.rowStride = Math.round(size * 0.618034) | 1;
  }

  /** A counting sort. */
  rebuild(): void {
    const { starts, buckets, order, mask, rowStride } = this;
    const { x, z, count } = this.animals;
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      buckets[i] = (Math.floor(x[i] / CELL) + Math.imul(Math.floor(z[i] / CELL), rowStride)) & mask;
      starts[buckets[i]]++;
    }
    for (let k = 1, sum = starts[0]; k < starts.length; k++) starts[k] = sum += starts[k];
    for (let i = 0; i < count; i++) order[--starts[buckets[i]]] = i;
  }

  /**
   * Writes an animal's nearest neighbours, in no order, to its own row of `near`, and returns their number.
   * The row holds `known` from before. A full set bounds the search, since the nearest are no further off.
   */
  findNeighbours(i: number, near: Uint16Array, known: number): number {
    const { starts, order, mask, found, distances } = this;
    const { x, z, count: total } = this.animals;
    const ownX = x[i];
    const ownZ = z[i];
    const first = i * NEIGHBOURS;
    let limit = known < NEIGHBOURS ? Infinity : 0;
    for (let k = first; k < first + known; k++) {
      const dx = x[near[k]] - ownX;
      const dz = z[near[k]] - ownZ;
      if (dx * dx + dz * dz > limit) limit = dx * dx + dz * dz;
    }
    if (limit > REACH * REACH) limit = REACH * REACH;
    const radius = Math.sqrt(limit) + 1e-6;
    const column = Math.floor((ownX - radius) / CELL) | 0;
    const columns = (Math.floor((ownX + radius) / CELL) | 0) - column + 1;
    const lastRow = Math.floor((ownZ + radius) / CELL) | 0;
    let count = 0;
    for (let row = Math.floor((ownZ - radius) / CELL) | 0; row <= lastRow; row++) {
      const bucket = (column + Math.imul(row, this.rowStride)) & mask;
      const from = starts[bucket];
      const end = bucket + columns;
      const to = Math.min(from + PER_ROW, end > mask ? total + starts[end & mask] : starts[end]);
      for (let k = from; k < to; k++) {
        const j = order[k < total ? k : k - total];
        const dx = x[j] - ownX;
        const dz = z[j] - ownZ;
        // Written whether it is kept or not: a branch here would be mispredicted half the time.
        found[count] = j;
        distances[count] = dx * dx + dz * dz;
        count += +(dx * dx + dz * dz <= limit) & +(j !== i);
      }
    }
    for (; count > NEIGHBOURS; count--) {
      let furthest = count - 1;
      for (let k = 0; k < NEIGHBOURS; k++) if (distances[k] > distances[furthest]) furthest = k;
      found[furthest] = found[count - 1];
      distances[furthest] = distances[count - 1];
    }
    for (let k = 0; k < count; k++) near[first + k] = found[k];
    return count;
  }
}
