import { Vector3, type Vector3Like } from 'three';
import { flatDistance } from './clearance.js';
import { Link } from './link.js';

/** A longer way is cut short, and planned again on the way. */
const MAX_CORNERS = 24;

/** The points to go by, without the start. It is plain data of a fixed shape, so a snapshot can hold it. */
export class Route {
  readonly points = Array.from({ length: MAX_CORNERS }, () => new Vector3());
  count = 0;
  /** Whether it ends where it was asked to. */
  complete = true;
  /** The off-mesh link by which the way goes on from its end, if any does. */
  readonly link = new Link();

  get end(): Vector3 {
    return this.points[Math.max(0, this.count - 1)];
  }

  clear(): this {
    this.count = 0;
    this.complete = true;
    this.link.kind = null;
    return this;
  }

  add(point: Vector3Like): this {
    if (this.count < MAX_CORNERS) this.points[this.count++].copy(point);
    else this.complete = false;
    return this;
  }

  copy(other: Route): this {
    this.clear();
    for (let i = 0; i < other.count; i++) this.add(other.points[i]);
    this.complete = other.complete;
    this.link.copy(other.link);
    return this;
  }

  /** Metres from a start, by the points from `first` on, to the end. */
  lengthFrom(start: Vector3Like, first = 0): number {
    let length = 0;
    for (let i = first; i < this.count; i++)
      length += flatDistance(i === first ? start : this.points[i - 1], this.points[i]);
    return length;
  }

  /** Takes metres off its end. What is shorter than that is left with no points. */
  shorten(start: Vector3Like, metres: number): void {
    let remaining = metres;
    this.link.kind = null;
    for (; this.count > 0; this.count--) {
      const before = this.count > 1 ? this.points[this.count - 2] : start;
      const length = flatDistance(before, this.end);
      if (length > remaining) {
        this.end.lerp(before, remaining / length);
        return;
      }
      remaining -= length;
    }
  }
}
