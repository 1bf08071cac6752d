import { Vector3 } from 'three';
import { FIXED, Placement } from '../world/world.js';
import { SLOTS } from './controls.js';

/** Steps in a second. */
export const TICK_RATE = 120;
/** Seconds in a step. */
export const TICK = 1 / TICK_RATE;

export const MODES = ['ground', 'air', 'glide', 'swim'] as const;
export type Mode = (typeof MODES)[number];

export function isFlying(mode: Mode): boolean {
  return mode === 'air' || mode === 'glide';
}

/** What a fall can end on. The body slides on from a steep one. */
export type Surface = 'ground' | 'steep' | 'water';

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
  /** How many steps it has taken. */
  steps = 0;
  mode: Mode = 'air';
  /** The capsule's lowest point, in metres. */
  readonly position = new Vector3();
  /** Its own, without that of a platform. */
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
  /** Radians a second at which a glide or a swim is turning. */
  turning = 0;
  /** Metres of water above the position. */
  depth = 0;
  /** The platform that it last stood on, where that was then, and the velocity that it keeps from it in the air. */
  platform = FIXED;
  readonly riding = new Placement();
  readonly drift = new Vector3();
  /** Which of the game's own modes took the last tick, or −1, and what they remember. */
  custom = -1;
  readonly memory: number[] = new Array(SLOTS).fill(0);

  beginFlight(): void {
    this.mode = 'air';
    this.apexY = this.position.y;
  }

  beginStep(): void {
    this.steps++;
    this.touchdown.happened = this.wall.happened = false;
    this.touchdown.fraction = 0;
  }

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
    this.steps = other.steps;
    this.turning = other.turning;
    this.depth = other.depth;
    this.platform = other.platform;
    this.riding.copy(other.riding);
    this.drift.copy(other.drift);
    this.custom = other.custom;
    for (let i = 0; i < SLOTS; i++) this.memory[i] = other.memory[i];
    return this;
  }
}
