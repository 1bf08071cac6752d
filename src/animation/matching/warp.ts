import { DEGREE, wrapAngle } from '../../math/angles.js';
import { advanceSpring, createSpring } from '../../math/smoothing.js';
import type { Cue } from '../cue.js';
import type { Cut } from './cut.js';

/** The least and the most that a clip's pace and its stride are multiplied by. */
const PACE = { least: 0.5, most: 2.4 };
const STRETCH = { least: 0.55, most: 1.25 };
/** m/s added to both sides of a ratio of speeds, which would otherwise be noise near rest. */
const CRAWL = 0.08;
/** The share of the velocity by which the warped clip may miss it, and its feet still be followed. */
const MISSES = 0.3;
const MOST_TWIST = 60 * DEGREE;

/** Bends a clip's pace, stride and direction to the controller's. */
export class Warp {
  readonly state = {
    /** Seconds of the clip in a second. */
    rate: 1,
    stretch: createSpring(0.06, 1),
    /** Radians that the legs are turned by. */
    twist: createSpring(0.06),
    /** Radians that the clip leans to its left by itself. */
    lean: createSpring(1),
    /** Whether it is beyond what warping makes up. */
    strained: false,
    /** The ground's rise for each metre travelled. */
    grade: 0,
  };

  /** `scale` is the avatar's legs over the reels'. */
  constructor(private readonly scale: number) {}

  /** Whether the clip fits, and isn't a run that has been slowed to a walk. */
  get suits(): boolean {
    return !this.state.strained && this.state.rate * this.state.stretch.value > 0.62;
  }

  fit(cue: Cue, cut: Cut, frame: number): void {
    const { state } = this;
    const { stretch, twist, lean, grade } = state;
    const { signals, settings } = cue;
    const { velocity, moveAngle } = signals;
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z) / this.scale;
    const own = Math.sqrt(cut.left[frame] ** 2 + cut.ahead[frame] ** 2);
    const arrival = cut.arrival[frame];
    const ratio = (speed + CRAWL) / (own + CRAWL);
    const off = wrapAngle(moveAngle - Math.atan2(cut.left[frame], cut.ahead[frame]));
    const stop = signals.stopping && settings.distanceMatching && speed > 0 ? signals.stop : null;
    const ends = cut.flies(frame) ? signals.landing : stop;
    // A stop or a jump is played so as to end when the controller's does. Else pace and stride share the speed.
    const timed = ends !== null && arrival > 0 && arrival < Infinity;
    const slope = 1 + 0.9 * grade * grade + 0.2 * Math.abs(grade);
    if (timed) state.rate = Math.min(PACE.most, Math.max(PACE.least, arrival / Math.max(ends.time, cue.dt)));
    const wanted = timed ? ratio / state.rate : ratio ** 0.55 / slope;
    const strides = settings.strideWarping && !cut.flies(frame) && speed > 0;
    stretch.goal = strides ? Math.min(STRETCH.most, Math.max(STRETCH.least, wanted)) : 1;
    advanceSpring(stretch, cue);
    if (!timed) {
      const rate = speed === 0 || signals.mode !== 'ground' ? 1 : ratio / stretch.value;
      state.rate = Math.min(PACE.most, Math.max(PACE.least, rate));
    }

    const travels = Math.min(1, speed / 0.3, own / 0.3) * (1 - cue.outlook.spin);
    // Toward straight back, neither way round is right.
    const turn = Math.abs(off) > Math.PI / 2 ? Math.sin(off) * MOST_TWIST : off;
    twist.goal = settings.orientationWarping
      ? Math.min(MOST_TWIST, Math.max(-MOST_TWIST, turn)) * travels
      : 0;
    advanceSpring(twist, cue);
    lean.goal = cut.lean(frame) / 1000;
    lean.halfLife = settings.matching.halfLife;
    advanceSpring(lean, cue);

    const made = own * state.rate * stretch.value;
    const missSq = made * made + speed * speed - 2 * made * speed * Math.cos(off - twist.value);
    state.strained = speed > 0 && missSq > (MISSES * speed + CRAWL) ** 2;
  }

  /** Lets go, while blend spaces play. */
  relax(cue: Cue): void {
    const { stretch, twist, lean } = this.state;
    stretch.goal = stretch.value = 1;
    twist.goal = twist.value = stretch.velocity = twist.velocity = lean.goal = 0;
    advanceSpring(lean, cue);
  }
}
