import { DEGREE, wrapAngle } from '../../math/angles.js';
import { advanceSpring, createSpring } from '../../math/smoothing.js';
import { SLOPE_SHORTENING, STRIDE_RANGE, WARP_FADE_SPEED } from '../locomotion/tuning.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import { UNIT } from './clip-range.js';
import type { RangeSampler } from './range-sampler.js';

/** The least and the most that a clip's play rate is multiplied by. */
const PACE = { least: 0.5, most: 2.4 };
/** The stride takes this power of a ratio of speeds, and the play rate the rest. */
const STRIDE_POWER = 0.55;
/** How much shorter a stride is for each unit of the grade itself. */
const GRADE_SHORTENING = 0.2;
/** The share of its own speed below which a clip no longer looks like its gait. */
const SLOWEST = 0.62;
/** Seconds in which the warping follows. */
const HALF_LIFE = 0.06;
/** m/s added to both sides of a ratio of speeds, which would otherwise be noise near rest. */
const CRAWL = 0.08;
/** The share of the velocity by which the warped clip may miss it, and its feet still be followed. */
const MISSES = 0.3;
const MOST_TWIST = 60 * DEGREE;

/** Bends a clip's pace, stride and direction to the controller's. */
export class ClipWarping {
  readonly state = {
    /** Seconds of the clip in a second. */
    rate: 1,
    /** What its stride is multiplied by. */
    stretch: createSpring(HALF_LIFE, 1),
    /** Radians that the legs are turned by. */
    twist: createSpring(HALF_LIFE),
    /** Radians that the clip leans to its left by itself. */
    lean: createSpring(1),
    /** Whether it is beyond what warping makes up. */
    strained: false,
  };

  /** `scale` is the avatar's legs over the database's. */
  constructor(private readonly scale: number) {}

  /** Whether the clip fits, and isn't a run that has been slowed to a walk. */
  get suits(): boolean {
    return !this.state.strained && this.state.rate * this.state.stretch.value > SLOWEST;
  }

  fit(context: PoseContext, motionFrame: MotionFrame, range: RangeSampler, frame: number): void {
    const { state } = this;
    const { stretch, twist, lean } = state;
    const { grade } = context.state;
    const { signals, settings } = motionFrame;
    const { velocity, moveAngle } = signals;
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z) / this.scale;
    const own = Math.sqrt(range.left[frame] ** 2 + range.ahead[frame] ** 2);
    const arrival = range.timeToArrive[frame];
    const ratio = (speed + CRAWL) / (own + CRAWL);
    const off = wrapAngle(moveAngle - Math.atan2(range.left[frame], range.ahead[frame]));
    const stop = signals.stopping && settings.distanceMatching && speed > 0 ? signals.stop : null;
    const ends = range.flies(frame) ? signals.landing : stop;
    // A stop or a jump is played so as to end when the controller's does. Else pace and stride share the speed.
    const timed = ends !== null && arrival > 0 && arrival < Infinity;
    const slope = 1 + SLOPE_SHORTENING * grade * grade + GRADE_SHORTENING * Math.abs(grade);
    if (timed)
      state.rate = Math.min(PACE.most, Math.max(PACE.least, arrival / Math.max(ends.time, motionFrame.dt)));
    const wanted = timed ? ratio / state.rate : ratio ** STRIDE_POWER / slope;
    const strides = settings.strideWarping && !range.flies(frame) && speed > 0;
    stretch.goal = strides ? Math.min(STRIDE_RANGE.most, Math.max(STRIDE_RANGE.least, wanted)) : 1;
    advanceSpring(stretch, motionFrame);
    if (!timed) {
      const rate = speed === 0 || signals.mode !== 'ground' ? 1 : ratio / stretch.value;
      state.rate = Math.min(PACE.most, Math.max(PACE.least, rate));
    }

    const travels =
      Math.min(1, speed / WARP_FADE_SPEED, own / WARP_FADE_SPEED) * (1 - motionFrame.heading.spin);
    // Toward straight back, neither way round is right.
    const turn = Math.abs(off) > Math.PI / 2 ? Math.sin(off) * MOST_TWIST : off;
    twist.goal = settings.orientationWarping
      ? Math.min(MOST_TWIST, Math.max(-MOST_TWIST, turn)) * travels
      : 0;
    advanceSpring(twist, motionFrame);
    lean.goal = range.lean(frame) * UNIT.rate;
    lean.halfLife = settings.matching.halfLife;
    advanceSpring(lean, motionFrame);

    const made = own * state.rate * stretch.value;
    const missSq = made * made + speed * speed - 2 * made * speed * Math.cos(off - twist.value);
    state.strained = speed > 0 && missSq > (MISSES * speed + CRAWL) ** 2;
  }

  /** Lets go, while blend spaces play. */
  relax(motionFrame: MotionFrame): void {
    const { stretch, twist, lean } = this.state;
    stretch.goal = stretch.value = 1;
    twist.goal = twist.value = stretch.velocity = twist.velocity = lean.goal = 0;
    advanceSpring(lean, motionFrame);
  }
}
