import { DEGREE, wrapAngle } from '../../math/angles.js';
import { ArrivalStep } from '../../math/arrival.js';
import type { MotionFrame } from '../motion-frame.js';
import type { FootContact, FootContacts } from './foot-contacts.js';
import { FootState } from './foot-state.js';
import { advanceFootArrival, FootTransform } from './foot-transform.js';
import { GroundAlignment } from './ground-alignment.js';
import type { PelvisPath } from './pelvis-path.js';
import { predictFootstep } from './predict-footstep.js';
import type { Sole } from './sole.js';
import type { Travel } from './travel.js';

/** Leg lengths by which a planted foot may differ from the motion's before it steps. */
const STRAIN = { along: 0.5, across: 0.36, standing: 0.08 };
/** Leg lengths out of reach at which a planted foot is pulled off the ground. */
const OVERREACH = 0.02;
/** Leg lengths from the motion's foot that only a teleport explains. */
const LOST = 3;
/** Leg lengths from a stop within which a foot that touches down is there to stay. */
const FINAL_STEP_RANGE = 0.6;
/** How far it may be turned from the motion's before it steps, when standing; and before it swivels. */
const TWIST = { standing: 20 * DEGREE, most: 48 * DEGREE };
/** Seconds of a step that the motion doesn't have: standing, on legs of `legLength` m, and from `speed` m/s up. */
const OWN_STEP = { standing: 0.26, legLength: 0.8, moving: 0.16, speed: 2 };
/** The fewest seconds of a swing, of a plant, and of a late change of foothold. */
const SHORTEST = { swing: 0.12, plant: 0.05, correction: 0.085 };
/** The most seconds of a swing. A gait that has all but stopped, as against a wall, would ask for a minute. */
const LONGEST_SWING = 0.8;
/** The share of the shortest swing that the motion must offer for a foot to lift. */
const WORTH_LIFTING = 0.6;
/** Seconds that the other foot must have been down for, or may still be from it, to take the weight. */
const SUPPORT = { since: 0.03, until: 0.04 };
/** Seconds into its swing that a foot is taken to be when it is pulled off the ground. */
const PULLED_AGE = 0.02;
/** Seconds in which a foot touches down after the body has. */
const LANDING_DELAY = 0.035;
/** Seconds before touchdown at which planning changes. */
const BEFORE_CONTACT = {
  /** It begins to look for a foothold. */
  search: 0.3,
  /** Until here a steered foot may go back to following the motion's. */
  commit: 0.2,
  /** The motion's foot, which is nearly there, begins to count for more than the prediction. */
  trustMotion: 0.1,
  /** It is too late to make this the final step. */
  final: 0.07,
  /** It is too late to move a steered foot's target. */
  freeze: 0.06,
};
/** m/s above which a step of its own is hurried. */
const HURRY_SPEED = 1;
/** m/s by which a foot's velocity may change in one step. */
const MAX_VELOCITY_JUMP = 9;
/** m/s² with which a foot may be sent to a target. */
const MAX_ACCELERATION = 450;
/** m/s at which a hurried foot catches the body up. */
const CATCH_UP_SPEED = 7;
/** Seconds in which a foot makes up its difference from the motion's. Given a long swing, it would overshoot. */
const CATCH_UP_TIME = 0.22;
/** Seconds in which a planted foot follows a turn when turn steps are off. */
const TURNTABLE_TIME = 0.02;
/** The urge to step above which a foot on rough ground asks where it would end up. */
const RECONSIDER_URGE = 0.5;

const arrival = new ArrivalStep();
/** The motion's foot in this step, in the world. */
const posed = new FootTransform();
const target = new FootTransform();
const gap = new FootTransform();

/**
 * Where one foot is on the ground, and when it steps. Planted, it holds its place in the world. In the air it
 * makes up its difference from the motion, or goes to a target that has been chosen for it.
 */
export class Foot {
  readonly state = new FootState();
  readonly alignment: GroundAlignment;

  constructor(
    readonly sole: Sole,
    /** Its place when standing, in the character's space. */
    readonly home: FootTransform,
    readonly travel: Travel,
    path: PelvisPath,
    private readonly side: number,
  ) {
    this.alignment = new GroundAlignment(sole, path, this.state);
  }

  /** Follows the motion's foot, which `sole` has just read. */
  follow(contacts: FootContacts, frame: MotionFrame, fresh: boolean): void {
    const { state, sole, travel } = this;
    const { placement, animated, animatedVelocity } = state;
    const { value, velocity } = placement;
    const { position, facing, mode } = frame.signals;
    const contact = contacts.feet[this.side];
    this.ridePlatform(frame);
    posed.x = sole.print.x;
    posed.z = sole.print.z;
    travel.toWorld(posed).translate(position);
    posed.yaw = animated.yaw + wrapAngle(facing + sole.yaw - animated.yaw);
    const offSq = (posed.x - value.x) ** 2 + (posed.z - value.z) ** 2;
    const lost = fresh || offSq > (LOST * sole.shape.length) ** 2 + (travel.speed * frame.dt) ** 2;
    if (lost) this.restart(contact);
    else this.absorbLeap(frame);
    state.stateAge += frame.dt;
    state.landed = false;
    if (mode !== 'ground') this.fly();
    else if (!state.planted) this.plan(contacts, frame);
    this.swing(frame);

    if (state.planted) this.hold(contacts, frame);
    else if (mode === 'ground' && state.timeToContact <= frame.dt + 1e-9) this.plant(frame, lost);
    if (Math.abs(value.yaw - animated.yaw) > TWIST.most) {
      value.yaw = animated.yaw + Math.sign(value.yaw - animated.yaw) * TWIST.most;
      if (!state.planted) velocity.yaw = animatedVelocity.yaw;
    }
    this.alignment.advance(frame, lost);
    if (!state.planted) state.timeToContact -= frame.dt;
    state.airborne = mode !== 'ground';
  }

  /** Lifts a planted foot if the motion does, or if it can't stay. It minds what the other foot is doing. */
  decide(contacts: FootContacts, other: FootState): void {
    const { state, travel } = this;
    const { length } = this.sole.shape;
    const contact = contacts.feet[this.side];
    const pulled = state.shortfall > OVERREACH * length;
    if (!state.planted || (state.stateAge < SHORTEST.plant && !pulled)) return;
    travel.toBody(gap.copy(state.placement.value).sub(state.animated));
    const stays = travel.stopping && !contacts.posed && state.stepUrge <= 1;
    const strained = (gap.x / STRAIN.across) ** 2 + (gap.z / STRAIN.along) ** 2 > length * length;
    const supported = other.planted && other.stateAge > SUPPORT.since;
    // Only a foot on the ground can brake.
    const relieved = travel.standing
      ? supported
      : !travel.stopping || other.planted || other.timeToContact < SUPPORT.until;
    const lifted =
      !contact.down && contact.timeToContact > WORTH_LIFTING * SHORTEST.swing && !stays && relieved;
    // Once the other foot is where it will stay, this one needn't wait for the stop.
    const tidies =
      state.stepUrge > 1 &&
      (travel.standing ? supported : travel.stopping && other.planted && other.isFinalStep);
    if (!(lifted || tidies || ((strained || pulled) && !stays))) return;
    this.lift();
    state.stateAge = pulled ? PULLED_AGE : 0;
    // A short leg swings sooner, as a pendulum does.
    const standing = OWN_STEP.standing * Math.min(1, Math.sqrt(length / OWN_STEP.legLength));
    state.timeToContact =
      standing + (OWN_STEP.moving - standing) * Math.min(1, travel.speed / OWN_STEP.speed);
  }

  private lift(): void {
    const { state } = this;
    state.planted = state.hasTarget = state.steered = state.isFinalStep = false;
  }

  /** Takes up the motion's foot as it is, with no past. */
  private restart(contact: FootContact): void {
    const { state } = this;
    state.placement.value.copy(state.animated.copy(posed));
    state.placement.velocity.copy(state.animatedVelocity.clear());
    this.lift();
    state.stateAge = 1;
    state.timeToContact = contact.down ? 0 : contact.timeToContact;
  }

  /** Where the motion's foot leaps, as a blend's can, this one goes on as it was and makes the gap up. */
  private absorbLeap({ dt }: MotionFrame): void {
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

  private fly(): void {
    const { state } = this;
    if (state.planted) state.stateAge = 1;
    this.lift();
    state.timeToContact = SHORTEST.swing;
  }

  /** Moves a lifted foot toward its target. Without one, it is its offset from the motion's foot that dies away. */
  private swing({ dt }: MotionFrame): void {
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

  /** Settles when a swinging foot touches down, and perhaps where. */
  private plan(contacts: FootContacts, frame: MotionFrame): void {
    const { state, travel, sole, alignment } = this;
    const contact = contacts.feet[this.side];
    const down = contact.down && (contact.timeToContact === 0 || state.airborne);
    this.timeContact(contact, down, frame);
    const { timeToContact } = state;

    const toStop = travel.stopDistance * Math.max(0, 1 - timeToContact / (travel.stopTime || 1)) ** 2;
    const wasFinal = state.isFinalStep;
    const near = toStop < FINAL_STEP_RANGE * sole.shape.length && timeToContact > BEFORE_CONTACT.final;
    const free = !contacts.posed && !state.airborne;
    state.isFinalStep = travel.stopping && free && (wasFinal || near);
    if (timeToContact > BEFORE_CONTACT.commit) state.steered = state.hasTarget = false;
    // The motion's foot is no guide while the gait changes or spins round, or once it is down already.
    state.steered ||=
      timeToContact > SHORTEST.correction && free && (contacts.unsettled || frame.heading.spin > 0 || down);
    const frozen =
      state.steered && state.hasTarget && timeToContact < BEFORE_CONTACT.freeze && !alignment.state.pinned;
    if (state.isFinalStep) {
      this.findHome(contact, frame);
      if (!wasFinal) this.timeFinalStep(contact);
    } else if (!frozen && (state.steered || timeToContact < BEFORE_CONTACT.search)) {
      const far = state.steered ? 1 : Math.min(1, timeToContact / BEFORE_CONTACT.trustMotion);
      predictFootstep(this, contact, frame, target);
      target.x = posed.x + (target.x - posed.x) * far;
      target.z = posed.z + (target.z - posed.z) * far;
      target.yaw = posed.yaw + (target.yaw - sole.yaw) * far;
    } else {
      if (!frozen) {
        predictFootstep(this, contact, frame, target);
        target.yaw += frame.signals.facing;
        alignment.survey(target, frame);
      }
      return;
    }
    const wasPinned = alignment.state.pinned;
    state.hasTarget = alignment.choose(target, frame) || state.isFinalStep || state.steered;
    if (alignment.state.pinned && !wasPinned)
      state.timeToContact = Math.max(state.timeToContact, SHORTEST.correction);
    state.placement.goal.copy(target);
    if (state.hasTarget) this.allowTime();
  }

  /** Puts the touchdown off until the way to the target asks no more of the foot than a leg can give. */
  private allowTime(): void {
    const { state } = this;
    const { value, velocity, goal } = state.placement;
    const x = 6 * (goal.x - value.x);
    const z = 6 * (goal.z - value.z);
    // A cubic's acceleration is greatest at one of its ends.
    for (let time = state.timeToContact; time > 0 && time < OWN_STEP.standing; time *= 1.1) {
      const firstSq = (x - 4 * velocity.x * time) ** 2 + (z - 4 * velocity.z * time) ** 2;
      const lastSq = (x - 2 * velocity.x * time) ** 2 + (z - 2 * velocity.z * time) ** 2;
      state.timeToContact = time;
      if (Math.max(firstSq, lastSq) <= (MAX_ACCELERATION * time * time) ** 2) return;
    }
  }

  private timeContact(contact: FootContact, down: boolean, { dt, signals: { position } }: MotionFrame): void {
    const { state } = this;
    const { value } = state.placement;
    if (!down && !state.isFinalStep) {
      // A change of motion may ask for the foot at once, but it can be hurried only so much.
      const behind = Math.sqrt((value.x - position.x) ** 2 + (value.z - position.z) ** 2);
      const soonest = Math.min(state.timeToContact - dt / 2, SHORTEST.swing + behind / CATCH_UP_SPEED);
      state.timeToContact = Math.max(
        Math.min(LONGEST_SWING, contact.timeToContact),
        state.airborne ? 0 : soonest,
      );
    } else if (state.airborne) {
      state.timeToContact = LANDING_DELAY;
    } else if (!state.isFinalStep && this.travel.speed > HURRY_SPEED) {
      state.timeToContact = Math.min(state.timeToContact, OWN_STEP.moving);
    }
  }

  /** It touches down when the motion's foot does or the body stops, if it can get to `target` by then. */
  private timeFinalStep(contact: FootContact): void {
    const { state, travel } = this;
    const { value } = state.placement;
    const distance = Math.sqrt((target.x - value.x) ** 2 + (target.z - value.z) ** 2);
    const needed = SHORTEST.correction + distance / (CATCH_UP_SPEED + 2 * travel.speed);
    const wanted = Math.min(
      state.timeToContact,
      contact.down ? OWN_STEP.standing : contact.timeToContact,
      Math.max(OWN_STEP.standing, travel.stopTime),
    );
    state.timeToContact = Math.max(Math.min(OWN_STEP.standing, needed), wanted);
  }

  private plant(frame: MotionFrame, lost: boolean): void {
    const { state, alignment } = this;
    if (!lost && !alignment.state.pinned) state.placement.value.translate(state.drawnIn);
    if (!alignment.stand(frame, lost)) {
      state.timeToContact = SHORTEST.correction;
      return;
    }
    state.planted = true;
    state.landed = !lost;
    state.stateAge = lost ? 1 : 0;
    state.stepUrge = state.isFinalStep ? 0 : 1;
    state.shortfall = 0;
    state.placement.velocity.clear();
  }

  private hold(contacts: FootContacts, frame: MotionFrame): void {
    const { state, travel } = this;
    const { value } = state.placement;
    const contact = contacts.feet[this.side];
    if (contacts.posed) target.copy(state.animated);
    else this.findHome(contact, frame);
    const onTurntable = travel.standing && !frame.settings.turnSteps;
    if (onTurntable && Math.abs(wrapAngle(target.yaw - value.yaw)) > 1e-3) {
      const share = 1 - Math.exp(-frame.dt / TURNTABLE_TIME);
      value.x += (target.x - value.x) * share;
      value.z += (target.z - value.z) * share;
      value.yaw += wrapAngle(target.yaw - value.yaw) * share;
    }
    const { shift, rough } = this.alignment.state;
    if (rough && travel.stopping && state.stepUrge > RECONSIDER_URGE)
      this.alignment.reconsider(target, frame);
    const off = Math.sqrt((value.x - shift.x - target.x) ** 2 + (value.z - shift.z - target.z) ** 2);
    const turned = Math.abs(wrapAngle(value.yaw - target.yaw));
    state.stepUrge = onTurntable
      ? 0
      : Math.max(off / (STRAIN.standing * this.sole.shape.length), turned / TWIST.standing);
  }

  /** Sets `target` to its standing place at the stop ahead. */
  private findHome({ trail }: FootContact, { signals }: MotionFrame): void {
    target.copy(this.home).z -= trail;
    this.travel.toWorld(target).translate(this.travel.stopPoint);
    const { yaw } = this.state.animated;
    target.yaw = yaw + wrapAngle(signals.facing + this.home.yaw - yaw);
  }

  private ridePlatform({ platformDelta }: MotionFrame): void {
    if (!platformDelta.moves) return;
    const { placement, animated, animatedVelocity } = this.state;
    placement.value.applyDelta(platformDelta);
    animated.applyDelta(platformDelta);
    platformDelta.rotate(placement.velocity);
    platformDelta.rotate(animatedVelocity);
    this.alignment.applyDelta(platformDelta);
  }
}
