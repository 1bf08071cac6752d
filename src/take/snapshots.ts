import type { Playback, PlaybackSnapshot } from './playback.js';

const MOST = 120;

/** Snapshots along a take, from which any moment is a short run away. A long take has them further apart. */
export class Snapshots {
  private kept: PlaybackSnapshot[] = [];
  /** Seconds between them. */
  spacing = 0.5;

  /** Takes one if it is due. */
  offer(playback: Playback): void {
    const last = this.kept.at(-1);
    if (last && playback.time < last.time + this.spacing - 1e-6) return;
    this.kept.push(playback.snapshot());
    if (this.kept.length <= MOST) return;
    this.kept = this.kept.filter((_, i) => i % 2 === 0);
    this.spacing *= 2;
  }

  /** The latest at or before a time; failing that, the first. */
  before(time: number): PlaybackSnapshot {
    return this.kept.findLast((snapshot) => snapshot.time <= time) ?? this.kept[0];
  }

  /** Forgets all that are not earlier than a time. */
  cut(time: number): void {
    this.kept = this.kept.filter((snapshot) => snapshot.time < time - 1e-6);
  }

  get empty(): boolean {
    return this.kept.length === 0;
  }
}
