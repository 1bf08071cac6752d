import { Vector3 } from 'three';

/** `jump` also catches a ledge that it falls short of, and `climb` is a vault or a mantle. */
export type LinkKind = 'drop' | 'jump' | 'climb' | 'ladder';

/** An off-mesh link: a straight, one-way crossing between two places that no walk joins. It is plain data. */
export class Link {
  /** Null while it stands for no link. */
  kind: LinkKind | null = null;
  /** Where a body sets out, on the ground or afloat. */
  readonly start = new Vector3();
  /** Where it comes to. */
  readonly end = new Vector3();
  /** Metres on the level from the start to the brink or the wall, where a jump takes off. */
  runUp = 0;
  /** Metres of the wall that it goes up, above the start or the water's surface. 0 if there is none. */
  wallHeight = 0;

  set(kind: LinkKind | null, start: Vector3, end: Vector3, runUp: number, wallHeight = 0): this {
    this.kind = kind;
    this.start.copy(start);
    this.end.copy(end);
    this.runUp = runUp;
    this.wallHeight = wallHeight;
    return this;
  }

  copy({ kind, start, end, runUp, wallHeight }: Link): this {
    return this.set(kind, start, end, runUp, wallHeight);
  }
}
