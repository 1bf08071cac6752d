import { framesIn } from '../take/play.js';
import type { Playback } from '../take/playback.js';

/** Samples for each second of a take. */
export const TRACE_RATE = 60;

export interface Probe {
  readonly name: string;
  read(playback: Playback): number | null;
}

/** Named columns of numbers along a take. Row i is at i / `TRACE_RATE` seconds, and NaN stands for none. */
export class Trace {
  length = 0;
  /** Counts the changes. */
  revision = 0;
  private readonly columns = new Map<string, Float64Array>();

  column(name: string): Float64Array {
    return this.withRoom(name, this.length).subarray(0, this.length);
  }

  /** Plays on to a row's time, and writes the row. A re-run writes over the old rows, so a plot never blinks. */
  sample(row: number, playback: Playback, probes: readonly Probe[]): void {
    playback.playTo(row / TRACE_RATE);
    for (const probe of probes) this.withRoom(probe.name, row + 1)[row] = probe.read(playback) ?? Number.NaN;
    this.length = Math.max(this.length, row + 1);
    this.revision++;
  }

  cut(length: number): void {
    this.length = Math.min(this.length, length);
    for (const values of this.columns.values()) values.fill(Number.NaN, this.length);
    this.revision++;
  }

  private withRoom(name: string, rows: number): Float64Array {
    const values = this.columns.get(name);
    if (values && values.length >= rows) return values;
    const larger = new Float64Array(Math.ceil(rows * 1.25) + 1024).fill(Number.NaN);
    if (values) larger.set(values);
    this.columns.set(name, larger);
    return larger;
  }
}

export function rowsIn(seconds: number): number {
  return framesIn(seconds, TRACE_RATE);
}
