import { ArrivalStep } from '../../math/arrival.js';
import type { MotionFrame } from '../motion-frame.js';
import type { FootState } from './foot-state.js';
import { advanceFootArrival, type FootTransform } from './foot-transform.js';
import { SwingLimit } from './swing-limit.js';
import { OWN_STEP, SHORTEST } from './tuning.js';

/** m/s by which a foot's velocity may change in one step. */
const MAX_VELOCITY_JUMP = 2.8;
/** m/s² with which a foot may be sent to a target. */
const MAX_ACCELERATION = 280;
/** Metres from its goal within which a foot is as good as there. */
const ARRIVED = 0.02;
/** Seconds for which a touchdown may keep being put off. The other leg or a wall can bar the way to a target. */
const MAX_DEFERRAL = 0.15;
/** Seconds in which a foot makes up its difference from the motion's. Given a long swing, it would overshoot. */
const CATCH_UP_TIME = 0.22;
/** How far from the body it may swing: in leg lengths, or in metres beyond the place that it makes for if that is further. */
const TETHER = { legLengths: 0.65, slack: 0.1, approachTime: 0.04 };

/** Seconds in which a lifted foot comes into line with the motion's, and before touchdown at which that ends. */
const UNTWIST = { time: 0.05, until: 0.06 };

const arrival = new ArrivalStep();
const tether = new SwingLimit(TETHER.approachTime);

/** The way of a lifted foot over the ground. */
export class Swing {
  constructor(
    private readonly state: FootState,
    private readonly legLength: number,
  ) {}

  /** Where the motion's foot leaps to `posed`, as a blend's can, this one goes on as it was and makes the gap up. */
  absorbLeap(posed: FootTransform, { dt }: MotionFrame): void {
    const { state } = this;
    const { animated, animatedVelocity } = state;
    const x = posed.x - animated.x - animatedVelocity.x * dt;
    const z = posed.z - animated.z - animatedVelocity.z * dt;
    const excess = 1 - (MAX_VELOCITY_JUMP * dt) / Math.sqrt(x * x + z * z);
    if (excess <= 0) return;
    animated.x += x * excess;
    animated.z += z * excess;
    if (!state.planted) state.timeToContact = Math.max(state.timeToContact, SHORTEST.correction);
  }

  /** Moves a lifted foot toward its target. Without one, it is its offset from the motion's foot that dies away. */
  advance(posed: FootTransform, { dt }: MotionFrame): void {
    const { placement, animated, animatedVelocity, planted, hasTarget, timeToContact } = this.state;
    const relative = !planted && !hasTarget;
    if (relative) {
      placement.value.sub(animated);
      placement.velocity.sub(animatedVelocity);
      placement.goal.clear();
    }
    if (!planted) {
      arrival.dt = dt;
      arrival.remaining = hasTarget ? timeToContact : Math.min(timeToContact, CATCH_UP_TIME);
      this.allowTime();
      advanceFootArrival(placement, arrival);
    }
    animatedVelocity.x = (posed.x - animated.x) / dt;
    animatedVelocity.z = (posed.z - animated.z) / dt;
    animatedVelocity.yaw = (posed.yaw - animated.yaw) / dt;
    animated.copy(posed);
    if (relative) {
      placement.value.add(animated);
      placement.velocity.add(animatedVelocity);
    }
  }

  /** A foot that left the ground twisted comes into line with its leg, before it turns for its touchdown. */
  untwist({ dt }: MotionFrame): void {
    const { placement, animated, animatedVelocity, timeToContact } = this.state;
    const share =
      (1 - Math.exp(-dt / UNTWIST.time)) * Math.min(1, Math.max(0, timeToContact / UNTWIST.until - 1));
    placement.value.yaw += (animated.yaw - placement.value.yaw) * share;
    placement.velocity.yaw += (animatedVelocity.yaw - placement.velocity.yaw) * share;
  }

  /** Puts the touchdown off, if the foot could not be at its target by then. */
  deferContact({ dt }: MotionFrame): void {
    const { state } = this;
    if (state.deferred > MAX_DEFERRAL) return;
    arrival.dt = dt;
    arrival.remaining = state.timeToContact;
    this.allowTime();
    state.deferred += Math.min(dt, arrival.remaining - state.timeToContact);
    state.timeToContact = arrival.remaining;
  }

  /** Draws it in as it nears the end of its reach. In a spin it would otherwise be flung out. */
  keepInReach(frame: MotionFrame): void {
    const { position, velocity: body } = frame.signals;
    const { placement, animated, isFinalStep } = this.state;
    const { value, velocity } = placement;
    const place = isFinalStep ? placement.goal : animated;
    const distance = Math.sqrt((position.x - value.x) ** 2 + (position.z - value.z) ** 2);
    const own = Math.sqrt((position.x - place.x) ** 2 + (position.z - place.z) ** 2);
    tether.x = (position.x - value.x) / distance;
    tether.z = (position.z - value.z) / distance;
    tether.room = Math.max(TETHER.legLengths * this.legLength, own + TETHER.slack) - distance;
    tether.closing = (body.x - velocity.x) * tether.x + (body.z - velocity.z) * tether.z;
    tether.apply(this.state, frame);
  }

  /** Lengthens `arrival` until the way to the goal asks no more than a leg can give. */
  private allowTime(): void {
    const { value, velocity, goal } = this.state.placement;
    const x = 6 * (goal.x - value.x);
    const z = 6 * (goal.z - value.z);
    // A goal that keeps moving a little is never quite reached.
    if (x * x + z * z < (6 * ARRIVED) ** 2) return;
    let time = Math.max(arrival.remaining, arrival.dt / 2);
    // A cubic's acceleration is greatest at one of its ends.
    for (; time < OWN_STEP.standing; time *= 1.1) {
      const firstSq = (x - 4 * velocity.x * time) ** 2 + (z - 4 * velocity.z * time) ** 2;
      const lastSq = (x - 2 * velocity.x * time) ** 2 + (z - 2 * velocity.z * time) ** 2;
      if (Math.max(firstSq, lastSq) <= (MAX_ACCELERATION * time * time) ** 2) break;
    }
    arrival.remaining = time;
  }
}
