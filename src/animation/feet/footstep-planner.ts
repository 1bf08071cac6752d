import { DEGREE, wrapAngle } from '../../math/angles.js';
import type { MotionFrame } from '../motion-frame.js';
import type { FootContact, FootContacts } from './foot-contacts.js';
import type { FootState } from './foot-state.js';
import { FootTransform } from './foot-transform.js';
import type { GroundAlignment } from './ground-alignment.js';
import { predictFootstep, type SwingingFoot } from './predict-footstep.js';
import type { Sole } from './sole.js';
import { ANKLES_APART, OWN_STEP, SHORTEST } from './tuning.js';

/** Leg lengths from a stop within which a foot that touches down is there to stay. */
const FINAL_STEP_RANGE = 0.6;
/** The most seconds of a swing. A gait that has all but stopped, as against a wall, would ask for a minute. */
const LONGEST_SWING = 0.8;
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
/** m/s at which a hurried foot catches the body up. */
const CATCH_UP_SPEED = 7;
/** The most leg lengths that a target is moved by, to be on its own side of the other foot. */
const MAX_SIDESTEP = 0.3;
/** Radians ahead of a turning pelvis that a foot comes down, and the radians a second that it expects of that. */
const TURN_LEAD = { opening: 40 * DEGREE, closing: 15 * DEGREE, rate: 3 };

const target = new FootTransform();

interface PlannedFoot extends SwingingFoot {
  readonly sole: Sole;
  readonly alignment: GroundAlignment;
  readonly side: number;
  readonly outward: number;
}

/** Settles when a swinging foot touches down, and perhaps where. */
export class FootstepPlanner {
  constructor(
    private readonly foot: PlannedFoot,
    /** The motion's foot in this step, in the world. */
    private readonly posed: Readonly<FootTransform>,
  ) {}

  /** True if it has set the placement's goal to a target. */
  plan(contacts: FootContacts, other: FootState, frame: MotionFrame): boolean {
    const { foot } = this;
    const { state, travel, sole, alignment } = foot;
    const contact = contacts.feet[foot.side];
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
      this.findHome(contact, frame, target);
      if (!wasFinal) this.timeFinalStep(contact);
    } else if (frozen) {
      return false;
    } else if (state.steered || timeToContact < BEFORE_CONTACT.search) {
      this.aim(contact, other, frame);
    } else {
      predictFootstep(foot, contact, frame, target);
      target.yaw += frame.signals.facing;
      alignment.survey(target, frame);
      return false;
    }
    const wasPinned = alignment.state.pinned;
    state.hasTarget = alignment.choose(target, frame) || state.isFinalStep || state.steered;
    if (alignment.state.pinned && !wasPinned)
      state.timeToContact = Math.max(state.timeToContact, SHORTEST.correction);
    state.placement.goal.copy(target);
    return state.hasTarget;
  }

  /** The foot's standing place at the stop ahead. */
  findHome({ trail }: FootContact, { signals }: MotionFrame, place: FootTransform): void {
    const { home, travel, state, outward } = this.foot;
    // In a turn on the spot a foot goes ahead of the pelvis, and the one that opens the way goes further.
    const most = outward * travel.turnLag < 0 ? TURN_LEAD.opening : TURN_LEAD.closing;
    const ahead = most + (state.planted ? 0 : TURN_LEAD.rate * state.timeToContact);
    const behind = Math.sign(travel.turnLag) * Math.max(0, Math.abs(travel.turnLag) - ahead);
    place.x = home.x * Math.cos(behind) + (home.z - trail) * Math.sin(behind);
    place.z = (home.z - trail) * Math.cos(behind) - home.x * Math.sin(behind);
    travel.toWorld(place).translate(travel.stopPoint);
    const { yaw } = state.animated;
    place.yaw = yaw + wrapAngle(signals.facing + behind + home.yaw - yaw);
  }

  /** Sets `target` between the predicted footstep and the motion's foot. */
  private aim(contact: FootContact, other: FootState, frame: MotionFrame): void {
    const { foot, posed } = this;
    const { state, sole } = foot;
    const far = state.steered ? 1 : Math.min(1, state.timeToContact / BEFORE_CONTACT.trustMotion);
    predictFootstep(foot, contact, frame, target);
    target.x = posed.x + (target.x - posed.x) * far;
    target.z = posed.z + (target.z - posed.z) * far;
    target.yaw = posed.yaw + (target.yaw - sole.yaw) * far;
    if (state.steered && other.planted) this.stepAside(other.placement.value);
  }

  /** Moves `target` out to its own side of the planted foot, across the pelvis as that will be turned by then. */
  private stepAside(planted: FootTransform): void {
    const { outward, home, sole } = this.foot;
    const { length } = sole.shape;
    const x = outward * Math.cos(target.yaw - home.yaw);
    const z = -outward * Math.sin(target.yaw - home.yaw);
    const gap = (target.x - planted.x) * x + (target.z - planted.z) * z;
    const lack = Math.min(MAX_SIDESTEP * length, Math.max(0, ANKLES_APART * length - gap));
    target.x += x * lack;
    target.z += z * lack;
  }

  private timeContact(contact: FootContact, down: boolean, { dt, signals: { position } }: MotionFrame): void {
    const { state, travel } = this.foot;
    const { value } = state.placement;
    // A foot that is a little late for a runner's short contact still makes it, or the body would float a whole stride.
    const late =
      contact.down &&
      !state.airborne &&
      state.stateAge > SHORTEST.swing &&
      state.timeToContact < BEFORE_CONTACT.freeze;
    if (late) return;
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
    } else if (!state.isFinalStep && travel.speed > HURRY_SPEED) {
      state.timeToContact = Math.min(state.timeToContact, OWN_STEP.moving);
    }
  }

  /** It touches down when the motion's foot does or the body stops, if it can get to `target` by then. */
  private timeFinalStep(contact: FootContact): void {
    const { state, travel } = this.foot;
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
}
