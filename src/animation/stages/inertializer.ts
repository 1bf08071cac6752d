import { HALFWAY } from '../../math/smoothing.js';
import { ARMS, BONES } from '../../rig/bones.js';
import type { Pose } from '../../rig/pose.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';

const TURNS = 4 * BONES.length;
/** The longest step, in seconds, over which a limb is taken to keep its velocity. */
const SHORT_STEP = 1 / 50;
/** Half-lives after which nothing of a cut is left to see. */
const GONE = 9;

/** How many times as long the arms take. A hand is far out on its lever, and nothing waits for it as for a foot. */
const ARM_SLOWNESS = 2.2;
/** The blend profile: for each number of a pose, 1 if it is an arm's. */
const OF_ARMS = Uint8Array.from({ length: TURNS + 3 }, (_, i) => Number(ARMS.includes(i >> 2)));

const values = new Float64Array(TURNS + 3);

function store({ rotations, hips }: Pose, target: Float64Array): void {
  target.set(rotations);
  target[TURNS] = hips.x;
  target[TURNS + 1] = hips.y;
  target[TURNS + 2] = hips.z;
}

/** Puts each quaternion on the same side of the sphere as another pose's. */
function align(q: Float64Array, to: Float64Array): void {
  for (let i = 0; i < TURNS; i += 4) {
    if (q[i] * to[i] + q[i + 1] * to[i + 1] + q[i + 2] * to[i + 2] + q[i + 3] * to[i + 3] >= 0) continue;
    for (let k = i; k < i + 4; k++) q[k] = -q[k];
  }
}

/**
 * Hides cuts. The new motion plays in full at once, with an offset that starts as its difference from where the
 * old one was going and dies away. So both position and velocity carry on, and only one motion is sampled.
 */
export class Inertializer implements PoseStage {
  readonly name = 'inertializer';
  readonly state = {
    /** Steps for which the old motion is still followed: one gives the offset, and the next its velocity. */
    measuring: 0,
    /** Seconds. */
    halfLife: 1,
    /** Seconds until the offset is gone. */
    remaining: 0,
    /** For each quaternion's components, and then for the hips' position. */
    offset: new Float64Array(TURNS + 3),
    /** How fast each part of the offset changes. */
    velocity: new Float64Array(TURNS + 3),
    /** The last result. */
    last: new Float64Array(TURNS + 3),
    /** The result before that. */
    before: new Float64Array(TURNS + 3),
    /** Seconds between those two; 0 until there are two. */
    step: 0,
  };

  evaluate({ pose, transition }: PoseContext, frame: MotionFrame): void {
    const { state } = this;
    const { last, before, offset } = state;
    if (transition > 0) {
      state.measuring = 2;
      state.halfLife = transition;
    }
    const { rotations: q, hips } = pose;
    const first = state.step === 0;
    if (first || !frame.settings.inertialization) state.measuring = state.remaining = 0;
    if (state.measuring > 0 || state.remaining > 0) {
      store(pose, values);
      align(values, last);
      if (state.measuring > 0) this.measure(frame);
      else this.decay(frame);
      for (let i = 0; i < TURNS; i++) q[i] = values[i] + offset[i];
      hips.x += offset[TURNS];
      hips.y += offset[TURNS + 1];
      hips.z += offset[TURNS + 2];
      pose.normalize();
    }
    before.set(last);
    store(pose, last);
    if (first) before.set(last);
    state.step = frame.dt;
  }

  private measure({ dt }: MotionFrame): void {
    const { state } = this;
    const { offset, velocity, last, before } = state;
    align(before, last);
    const onward = Math.min(dt, SHORT_STEP) / state.step;
    for (let i = 0; i < values.length; i++) {
      const gap = last[i] + (last[i] - before[i]) * onward - values[i];
      velocity[i] = state.measuring === 1 ? (gap - offset[i]) / dt : 0;
      offset[i] = gap;
    }
    state.measuring = dt > SHORT_STEP ? 0 : state.measuring - 1;
    state.remaining = GONE * ARM_SLOWNESS * state.halfLife;
  }

  private decay({ dt }: MotionFrame): void {
    const { state } = this;
    const { offset, velocity } = state;
    const bodyRate = HALFWAY / state.halfLife;
    const bodyDecay = Math.exp(-bodyRate * dt);
    const armDecay = Math.exp((-bodyRate * dt) / ARM_SLOWNESS);
    for (let i = 0; i < offset.length; i++) {
      const rate = OF_ARMS[i] ? bodyRate / ARM_SLOWNESS : bodyRate;
      const decay = OF_ARMS[i] ? armDecay : bodyDecay;
      const slope = velocity[i] + offset[i] * rate;
      offset[i] = (offset[i] + slope * dt) * decay;
      velocity[i] = (velocity[i] - slope * rate * dt) * decay;
    }
    state.remaining = Math.max(0, state.remaining - dt);
  }
}
