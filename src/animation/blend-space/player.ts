import { Vector2 } from 'three';
import { BONES, HIPS } from '../../rig/bones.js';
import type { Pose } from '../../rig/pose.js';
import type { Proportions } from '../../rig/rig.js';
import type { Motion, MotionSpace } from '../blend-set/blend-set.js';

/** Shares of the pose below this aren't worth sampling. */
const NEGLIGIBLE = 1e-4;

const ALL_BONES = Int32Array.from(BONES.keys());
const turned = new WeakMap<MotionSpace, Int32Array>();

/** The hips, and each bone that some clip of an additive space turns. */
function bonesTurnedBy(space: MotionSpace): Int32Array {
  const turns = (bone: number): boolean =>
    space.motions.some(({ clip: { rotations } }) => {
      for (let at = 4 * bone; at < rotations.length; at += 4 * BONES.length)
        if (Math.hypot(rotations[at], rotations[at + 1], rotations[at + 2]) > 1e-7) return true;
      return false;
    });
  const bones = turned.get(space) ?? ALL_BONES.filter((bone) => bone === HIPS || turns(bone));
  turned.set(space, bones);
  return bones;
}

/** The clip that is being sampled. */
class SampleCursor {
  /** Seconds into it. */
  time = 0;
  /** Its share of the pose. */
  weight = 0;
  /** The avatar's size over that of its performer. */
  scale = 0;
}

/** One character's place in a blend space, and the sampling of its clips there. */
export class BlendSpacePlayer {
  readonly state = {
    /** Where the space is read, in the units of its samples. */
    point: new Vector2(),
    /** The share of the pose that this space has. */
    weight: 0,
    /** For gaits: 0 as the left foot comes down, ½ as the right does. */
    phase: 0,
    /** For other loops, in seconds. */
    clock: 0,
    /** For clips that play once, 0 to 1. */
    progress: 0,
  };
  readonly weights: Float64Array;
  /** The bones that its clips have a say in. A difference leaves most of them alone. */
  readonly bones: Int32Array;
  /** The bones that its mask leaves to another space. */
  readonly masked: Int32Array;
  /** The point that the weights are for. */
  private readonly weighed = new Vector2(Number.NaN, Number.NaN);
  private readonly cursor = new SampleCursor();

  constructor(
    readonly source: MotionSpace,
    private readonly proportions: Proportions,
    readonly additive = false,
    /** The bones that it may move; all, unless given. */
    mask?: readonly number[],
  ) {
    this.weights = new Float64Array(source.motions.length);
    this.bones = (additive ? bonesTurnedBy(source) : ALL_BONES).filter(
      (bone) => mask?.includes(bone) ?? true,
    );
    this.masked = ALL_BONES.filter((bone) => mask && !mask.includes(bone));
  }

  get active(): boolean {
    return this.state.weight > NEGLIGIBLE;
  }

  /** Finds the samples' weights at the point. */
  weigh(): void {
    const { point } = this.state;
    if (point.equals(this.weighed)) return;
    this.source.space.weigh(point, this.weights);
    this.weighed.copy(point);
  }

  /** Adds its clips to a pose that is being summed, by the weights last found. */
  addTo(pose: Pose): void {
    const { cursor, proportions } = this;
    for (let i = 0; i < this.weights.length; i++) {
      cursor.weight = this.weights[i] * this.state.weight;
      if (cursor.weight < NEGLIGIBLE / 100) continue;
      const motion = this.source.motions[i];
      const { restHips, legLength } = motion.clip;
      this.seek(motion);
      // Scaling by the legs keeps the feet on the ground; a difference turns about the ground instead.
      cursor.scale = this.additive ? proportions.hips.y / restHips.y : proportions.legs[0].length / legLength;
      this.sample(motion, pose, this.bones);
      if (this.additive) continue;
      pose.total += cursor.weight;
      pose.hips.x += (proportions.hips.x - restHips.x * cursor.scale) * cursor.weight;
      pose.hips.y += (proportions.hips.y - restHips.y * cursor.scale) * cursor.weight;
      pose.hips.z += (proportions.hips.z - restHips.z * cursor.scale) * cursor.weight;
    }
  }

  /** Adds its rotations of the bones that another space is masked from, by that space's weight. */
  fillIn(pose: Pose, { masked: bones, state }: BlendSpacePlayer): void {
    const { cursor } = this;
    cursor.scale = 0;
    for (let i = 0; i < this.weights.length && bones.length > 0; i++) {
      cursor.weight = this.weights[i] * state.weight;
      if (cursor.weight < NEGLIGIBLE / 100) continue;
      this.seek(this.source.motions[i]);
      this.sample(this.source.motions[i], pose, bones);
    }
  }

  /** Weighs and adds its clips, if it has any share of the pose. */
  mixInto(pose: Pose): void {
    if (!this.active) return;
    this.weigh();
    this.addTo(pose);
  }

  /** The inputs, with each axis's range of samples scaled to −1…1. An axis about zero keeps zero there. */
  inputs(): number[] {
    const { min, max, dimensions, type } = this.source.space;
    return (['x', 'y'] as const).slice(0, dimensions).map((axis) => {
      const value = this.state.point[axis];
      if (type === 'polar' && axis === 'y') return value / Math.PI;
      const scaled =
        min[axis] < 0 && max[axis] > 0
          ? value / (value < 0 ? -min[axis] : max[axis])
          : (2 * (value - min[axis])) / (max[axis] - min[axis] || 1) - 1;
      return Math.min(1, Math.max(-1, scaled));
    });
  }

  private seek({ clip: { duration }, contacts, loop }: Motion): void {
    const { cursor, state } = this;
    if (duration === 0) {
      cursor.time = 0;
    } else if (contacts) {
      // Each step is stretched by itself, so both footfalls line up even in a limp.
      const first = (contacts[1] - contacts[0] + duration) % duration;
      const since =
        state.phase < 0.5 ? 2 * state.phase * first : first + (2 * state.phase - 1) * (duration - first);
      cursor.time = (contacts[0] + since) % duration;
    } else {
      cursor.time = loop ? state.clock % duration : state.progress * duration;
    }
  }

  private sample({ clip }: Motion, { rotations: sum, hips }: Pose, bones: Int32Array): void {
    const { time, weight, scale } = this.cursor;
    const { rotations: q, frames } = clip;
    const position = frames > 1 ? (time / clip.duration) * (frames - 1) : 0;
    const frame = Math.min(position | 0, frames - 1);
    const next = Math.min(frame + 1, frames - 1);
    const late = (position - frame) * weight;
    const early = weight - late;

    for (let n = 0; n < bones.length; n++) {
      const i = 4 * bones[n];
      const a = frame * sum.length + i;
      const b = next * sum.length + i;
      const x = q[a] * early + q[b] * late;
      const y = q[a + 1] * early + q[b + 1] * late;
      const z = q[a + 2] * early + q[b + 2] * late;
      const w = q[a + 3] * early + q[b + 3] * late;
      const side = x * sum[i] + y * sum[i + 1] + z * sum[i + 2] + w * sum[i + 3] < 0 ? -1 : 1;
      sum[i] += x * side;
      sum[i + 1] += y * side;
      sum[i + 2] += z * side;
      sum[i + 3] += w * side;
    }
    hips.x += (clip.hips[3 * frame] * early + clip.hips[3 * next] * late) * scale;
    hips.y += (clip.hips[3 * frame + 1] * early + clip.hips[3 * next + 1] * late) * scale;
    hips.z += (clip.hips[3 * frame + 2] * early + clip.hips[3 * next + 2] * late) * scale;
  }
}
