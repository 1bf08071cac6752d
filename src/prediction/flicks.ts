import { Vector3 } from 'three';
import type { History } from '../history/history.js';
import { Acceleration, meanAcceleration, meanVelocity } from '../history/means.js';
import { Window } from '../history/window.js';
import { advanceSpring, createSpring } from '../math/smoothing.js';
import type { Observation } from './observation.js';
import type { HistorySettings } from './settings.js';

/** m/s of sideways velocity that make a push to one side. The sway of a runner's hips stays below it. */
const PUSH = 0.4;
/** Pushes are read through this, which lets flicks by and stops the frame-to-frame noise of a recording. */
const RECENT = new Window({ window: 0.08, bias: 0 });
const WIDEN_HALF_LIFE = 0.03;
const NARROW_HALF_LIFE = 0.07;

/**
 * No one window both hides a 3 Hz wobble and answers a turn in 0.2 s. So each signal has a short one, and
 * fades to this wide one while the path keeps changing side.
 */
export class FlickFilter {
  readonly state = {
    /** 0 on a steady path, 1 in the midst of flicks. */
    level: createSpring(WIDEN_HALF_LIFE),
    /** The side of the last push: 1 is left, −1 right and 0 none. */
    side: 0,
    /** Seconds since that push. */
    age: 0,
    /** How many quick reversals led up to it. */
    reversals: 0,
    /** Seconds for which the present flicks have lasted. */
    lasted: 0,
    /** m/s gained lately toward each side. */
    left: 0,
    right: 0,
  };
  readonly wide = new Window({ window: 1, bias: 0 }, 2);
  private interval = 0;
  private readonly velocity = new Vector3();
  private readonly acceleration = new Acceleration();

  constructor(private readonly history: History) {}

  configure({ window, interval }: HistorySettings['flicks']): void {
    this.wide.configure({ window, bias: 0 });
    this.interval = interval;
  }

  update(observation: Observation): void {
    const { state } = this;
    const gained = meanAcceleration(this.history, RECENT, this.acceleration).across * observation.dt;
    state.left = Math.min(PUSH, Math.max(0, state.left + gained));
    state.right = Math.min(PUSH, Math.max(0, state.right - gained));
    state.age += observation.dt;
    if (state.side !== 0 && state.age > this.interval) {
      state.side = state.reversals = state.left = state.right = 0;
    }
    const side = state.left === PUSH ? 1 : state.right === PUSH ? -1 : state.side;
    if (side !== state.side) {
      if (state.side !== 0) state.reversals++;
      state.side = side;
      state.age = 0;
    }
    // One reversal is only an S-bend.
    const flicking = state.reversals >= 2;
    state.lasted = flicking ? state.lasted + observation.dt : 0;
    state.level.goal = flicking ? 1 : 0;
    state.level.halfLife = flicking ? WIDEN_HALF_LIFE : NARROW_HALF_LIFE;
    advanceSpring(state.level, observation);
    if (state.level.value > 0) {
      meanVelocity(this.history, this.wide, this.velocity);
      meanAcceleration(this.history, this.wide, this.acceleration);
    }
  }

  /** The mean velocity over a signal's window, widened as far as the flicks call for. */
  velocityOver(window: Window, target: Vector3): Vector3 {
    const level = this.state.level.value;
    meanVelocity(this.history, window, target);
    target.x += (this.velocity.x - target.x) * level;
    target.y += (this.velocity.y - target.y) * level;
    target.z += (this.velocity.z - target.z) * level;
    return target;
  }

  accelerationOver(window: Window, target: Acceleration): Acceleration {
    const level = this.state.level.value;
    const wide = this.acceleration;
    meanAcceleration(this.history, window, target);
    target.across += (wide.across - target.across) * level;
    target.alongX += (wide.alongX - target.alongX) * level;
    target.alongZ += (wide.alongZ - target.alongZ) * level;
    target.up += (wide.up - target.up) * level;
    return target;
  }
}
