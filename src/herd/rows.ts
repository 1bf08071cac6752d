import type { Animals } from './animals.js';

export type AnimalRow = [x: number, z: number, vx: number, vz: number];

/** Animals as a frame holds them. */
export function rowsOf({ count, x, z, vx, vz }: Animals): AnimalRow[] {
  const rows: AnimalRow[] = [];
  // Adding 0 turns −0, which JSON can't hold, into 0.
  for (let i = 0; i < count; i++) rows.push([x[i], z[i], vx[i] + 0, vz[i] + 0]);
  return rows;
}
