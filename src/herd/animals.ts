import { MAX_LEAN_WINDOW } from './settings.js';

/** Steps in a second. */
export const STEP_RATE = 30;
export const STEP = 1 / STEP_RATE;
/** An animal looks about and decides on every third step, each in its turn. Its body moves on every one. */
export const LOOK_EVERY = 3;
/** Steps of history that each animal keeps. */
export const PAST = MAX_LEAN_WINDOW * STEP_RATE;

/** Cuts typed arrays from one buffer, so that one copy saves them all. */
export class Store {
  readonly bytes: Uint8Array<ArrayBuffer>;
  private used = 0;

  /** `each` is the number of bytes for one animal. Cut the widest types first. */
  constructor(
    private readonly count: number,
    each: number,
  ) {
    this.bytes = new Uint8Array(count * each);
  }

  cut<T extends ArrayBufferView>(
    Type: new (buffer: ArrayBuffer, offset: number, length: number) => T,
    each = 1,
  ): T {
    const array = new Type(this.bytes.buffer, this.used, this.count * each);
    this.used += array.byteLength;
    return array;
  }
}

const FIELDS = 14;

/** Animals of one kind at one instant, with an array for each signal. Read them; don't write. */
export class Animals {
  /** Metres. The position is on the ground, between the hooves. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  /** m/s. */
  readonly vx: Float64Array;
  readonly vz: Float64Array;
  /** Radians, 0 along +Z and positive to the left. It counts whole turns, so it never jumps. */
  readonly yaw: Float64Array;
  /** The balance angle from its own history, in radians, positive to the left. */
  readonly lean: Float64Array;
  /** The ground's rise for each metre along x. */
  readonly slopeX: Float64Array;
  /** The same along z. */
  readonly slopeZ: Float64Array;
  /** Its place among the gaits: 0 stands, 2 walks, 6 trots and 11 gallops. A fraction blends two. */
  readonly gait: Float64Array;
  /** Strides taken. The fraction is the phase of the gait. */
  readonly strides: Float64Array;
  /** From 0 with the head up to 1 with it in the grass. */
  readonly graze: Float64Array;
  /** From 0 when calm to 1 in full flight. */
  readonly alarm: Float64Array;
  /** Its scale, about 1. */
  readonly size: Float64Array;
  /** @internal Every array above, end to end. */
  readonly all: Float64Array;

  /** @internal */
  constructor(readonly count: number) {
    const store = new Store(count, 8 * FIELDS);
    this.all = new Float64Array(store.bytes.buffer);
    this.x = store.cut(Float64Array);
    this.y = store.cut(Float64Array);
    this.z = store.cut(Float64Array);
    this.vx = store.cut(Float64Array);
    this.vz = store.cut(Float64Array);
    this.yaw = store.cut(Float64Array);
    this.lean = store.cut(Float64Array);
    this.slopeX = store.cut(Float64Array);
    this.slopeZ = store.cut(Float64Array);
    this.gait = store.cut(Float64Array);
    this.strides = store.cut(Float64Array);
    this.graze = store.cut(Float64Array);
    this.alarm = store.cut(Float64Array);
    this.size = store.cut(Float64Array);
  }
}
