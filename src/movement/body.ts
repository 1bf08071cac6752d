import { Vector3 } from 'three';

/** Steps in a second. */
export const TICK_RATE = 120;
/** Seconds in a step. */
export const TICK = 1 / TICK_RATE;

export type Mode = 'ground' | 'air';

/** What a fall can end on. The body slides on from a steep one. */
export type Surface = 'ground' | 'steep';

/** Something that the body met during the last tick. */
export class Contact {
  happened = false;
  /** The share of the tick that had passed. */
  fraction = 0;
  /** The body's position at that moment. */
  readonly position = new Vector3();
  readonly normal = new Vector3();
  /** m/s at which the body came in along the normal. */
  speed = 0;

  copy(other: Contact): void {
    this.happened = other.happened;
    this.fraction = other.fraction;
    this.position.copy(other.position);
    this.normal.copy(other.normal);
    this.speed = other.speed;
  }
}

/** All that the movement step remembers. A copy of it, given the same input, does the same. */
export class Body {
  mode: Mode = 'air';
  /** The capsule's lowest point, in metres. */
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  /** The capsule's own rotation, which follows the stick. Radians. */
  yaw = 0;
  /** On the ground, the normal of the plane that it moves along. While sliding, that of the steep slope. */
  readonly floor = new Vector3(0, 1, 0);
  /** Height of the point that carries it, from which a step is measured. */
  supportY = 0;
  /** Height of this flight's highest point. */
  apexY = 0;
  /** Seconds left in which: it may still jump, a press still counts, it counts as sliding down a slope. */
  coyote = 0;
  buffered = 0;
  sliding = 0;
  jumpHeld = false;
  /** A landing ends its tick on the spot. These seconds are what was left, and are added to the next. */
  owed = 0;
  /** Seconds into the last tick at which braking brought it to rest. */
  restedAfter = 0;
  readonly touchdown = new Contact();
  surface: Surface = 'ground';
  readonly wall = new Contact();

  copy(other: Body): this {
    this.mode = other.mode;
    this.position.copy(other.position);
    this.velocity.copy(other.velocity);
    this.yaw = other.yaw;
    this.floor.copy(other.floor);
    this.supportY = other.supportY;
    this.apexY = other.apexY;
    this.coyote = other.coyote;
    this.buffered = other.buffered;
    this.sliding = other.sliding;
    this.jumpHeld = other.jumpHeld;
    this.owed = other.owed;
    this.restedAfter = other.restedAfter;
    this.touchdown.copy(other.touchdown);
    this.surface = other.surface;
    this.wall.copy(other.wall);
    return this;
  }
}
