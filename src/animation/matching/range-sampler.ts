import { BONES, OPPOSITES } from '../../rig/bones.js';
import type { Pose } from '../../rig/pose.js';
import { MIN_SPEED } from '../locomotion/tuning.js';
import { type ClipRange, FLAG, RATE, ROW, UNIT, widthOf } from './clip-range.js';

const FINGERS = [...BONES.keys()].filter((bone) => /Thumb|Index|Middle|Ring|Little/.test(BONES[bone]));
/** Seconds of a swing whose end is past the end of the recording. */
const SWING = 0.42;
/** Such a swing lasts at least these frames more, and lands these seconds of travel ahead, up to these metres. */
const LAST_SWING = { frames: 3, lead: 0.2, most: 0.3 };
/** The stored w above which a rotation is none. */
const UNTURNED = 32760;

/** A place in a clip range, in frames, and what to make of the pose there. */
export interface Playhead {
  readonly at: number;
  /** Its share of the pose. */
  readonly weight: number;
  /** The avatar's legs over the database's. */
  readonly scale: number;
}

const turns = new Float64Array(4 * BONES.length);

/** A clip range as it is played: as recorded, or mirrored. A mirror image shares the range's rows. */
export class RangeSampler {
  readonly frames: number;
  /** For each frame, the root's m/s to its left. */
  readonly left: Float32Array;
  /** For each frame, its m/s ahead. */
  readonly ahead: Float32Array;
  /** For each frame, its radians a second to the left. */
  readonly turn: Float32Array;
  /** For each frame and foot, the seconds until it touches down; 0 while it is planted. */
  readonly timeToContact: Float32Array;
  /** For each frame and foot, the metres along the travel at which it does. */
  readonly lead: Float32Array;
  /** For each frame: seconds until the body is at rest, or in a jump until it lands. Infinite if that isn't near. */
  readonly timeToArrive: Float32Array;
  /** For each frame, the last one that can be played on to. A jump's wind-up and its landing are ends. */
  readonly last: Int32Array;
  /** −1 in a mirror image. */
  readonly side: number;
  private readonly width: number;
  /** The fingers that weren't captured. */
  private readonly uncapturedFingers: readonly number[];

  /** `first` is its first frame's number in the database. */
  constructor(
    readonly data: ClipRange,
    readonly mirrored: boolean,
    readonly first: number,
  ) {
    const { frames, rows } = data;
    this.frames = frames;
    this.side = mirrored ? -1 : 1;
    this.width = widthOf(data);
    this.uncapturedFingers = FINGERS.filter(
      (bone) => !data.bones.includes(bone) && data.still[4 * bone + 3] > UNTURNED,
    );
    const column = (at: number, sign: number): Float32Array =>
      new Float32Array(frames).map((_, frame) => sign * UNIT.rate * rows[frame * this.width + at]);
    this.left = column(ROW.velocity, this.side);
    this.ahead = column(ROW.velocity + 1, 1);
    this.turn = column(ROW.turn, this.side);
    this.timeToContact = new Float32Array(2 * frames);
    this.lead = new Float32Array(2 * frames);
    this.timeToArrive = new Float32Array(frames).fill(Infinity);
    this.last = new Int32Array(frames).fill(frames - 1);
    for (const foot of [0, 1]) this.timeSteps(foot);
  }

  /** Any frame's number, brought round a loop or held at the ends. */
  within(frame: number): number {
    const { frames } = this;
    return this.data.loop ? ((frame % frames) + frames) % frames : Math.max(0, Math.min(frames - 1, frame));
  }

  /** Seconds into the source clip. */
  timeOf(frame: number): number {
    return this.data.from + frame / RATE;
  }

  speed(frame: number): number {
    return Math.sqrt(this.left[frame] ** 2 + this.ahead[frame] ** 2);
  }

  flies(frame: number): boolean {
    return (this.data.rows[frame * this.width + ROW.flags] & FLAG.air) !== 0;
  }

  isDown(frame: number, foot: number): boolean {
    return (this.data.rows[frame * this.width + ROW.flags] & (1 << (this.mirrored ? 1 - foot : foot))) !== 0;
  }

  /** In `UNIT.rate`: V8 allocates for a fraction that a call returns. */
  lean(frame: number): number {
    return this.side * this.data.rows[frame * this.width + ROW.lean];
  }

  /** Metres along an axis: of the left or the right ankle, or for 2 of the hips. */
  place(frame: number, joint: number, axis: number): number {
    const at = joint === 2 ? ROW.hips : ROW.ankles + 3 * (this.mirrored ? 1 - joint : joint);
    return (axis === 0 ? this.side : 1) * UNIT.length * this.data.rows[frame * this.width + at + axis];
  }

  /** Adds a frame to a pose that is being summed. The hips are from their place at rest. Stiff fingers take `relaxed`'s. */
  addTo({ rotations: sum, hips }: Pose, { at, weight, scale }: Playhead, relaxed: Float32Array): void {
    const { rows, bones, still } = this.data;
    const { side, mirrored, uncapturedFingers } = this;
    const frame = at | 0;
    const late = at - frame;
    const a = frame * this.width;
    const b = this.within(frame + 1) * this.width;
    for (let i = 0; i < turns.length; i++) turns[i] = still[i];
    for (let n = 0; n < uncapturedFingers.length; n++)
      for (let i = 4 * uncapturedFingers[n]; i < 4 * uncapturedFingers[n] + 4; i++)
        turns[i] = relaxed[i] / UNIT.rotation;
    for (let n = 0, i = ROW.rotations; n < bones.length; n++, i += 4) {
      let dot = 0;
      for (let k = i; k < i + 4; k++) dot += rows[a + k] * UNIT.rotation * rows[b + k];
      for (let k = 0; k < 4; k++)
        turns[4 * bones[n] + k] = rows[a + i + k] * (1 - late) + rows[b + i + k] * (dot < 0 ? -late : late);
    }
    for (let i = 0; i < turns.length; i += 4) {
      const from = mirrored ? 4 * OPPOSITES[i >> 2] : i;
      const x = turns[from];
      const y = turns[from + 1] * side;
      const z = turns[from + 2] * side;
      const w = turns[from + 3];
      const dot = x * sum[i] + y * sum[i + 1] + z * sum[i + 2] + w * sum[i + 3];
      const share = (dot < 0 ? -weight : weight) * UNIT.rotation;
      sum[i] += x * share;
      sum[i + 1] += y * share;
      sum[i + 2] += z * share;
      sum[i + 3] += w * share;
    }
    const size = weight * scale * UNIT.length;
    hips.x += (rows[a] * (1 - late) + rows[b] * late) * size * side;
    hips.y += (rows[a + 1] * (1 - late) + rows[b + 1] * late) * size;
    hips.z += (rows[a + 2] * (1 - late) + rows[b + 2] * late) * size;
  }

  private timeSteps(foot: number): void {
    const { frames, timeToContact, lead } = this;
    let lifted = frames;
    while (lifted > 0 && !this.isDown(lifted - 1, foot)) lifted--;
    let lands = frames + Math.max(LAST_SWING.frames, SWING * RATE - (frames - lifted));
    let reach = Math.min(LAST_SWING.most, LAST_SWING.lead * this.speed(frames - 1));
    // A loop is gone through twice, for the swing that spans its seam.
    for (let i = (this.data.loop ? 2 * frames : frames) - 1; i >= 0; i--) {
      const frame = i % frames;
      if (this.isDown(frame, foot)) {
        lands = i;
        const along =
          this.place(frame, foot, 0) * this.left[frame] + this.place(frame, foot, 2) * this.ahead[frame];
        reach = Math.max(0, along / Math.max(MIN_SPEED, this.speed(frame)));
      }
      timeToContact[2 * frame + foot] = Math.max(0, lands - i) / RATE;
      lead[2 * frame + foot] = reach;
    }
  }
}
