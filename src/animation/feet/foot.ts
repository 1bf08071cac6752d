import { DEGREE, wrapAngle } from '../../math/angles.js';
import { settleSpring } from '../../math/smoothing.js';
import type { MotionFrame } from '../motion-frame.js';
import type { FootContact, FootContacts } from './foot-contacts.js';
import { FootState } from './foot-state.js';
import { FootTransform } from './foot-transform.js';
import { FootstepPlanner } from './footstep-planner.js';
import { GroundAlignment } from './ground-alignment.js';
import type { PelvisPath } from './pelvis-path.js';
import type { Sole } from './sole.js';
import { Swing } from './swing.js';
import type { Travel } from './travel.js';
import { OWN_STEP, SHORTEST } from './tuning.js';

/** Leg lengths by which a planted foot may differ from the motion's before it steps. */
const STRAIN = { along: 0.5, across: 0.36, standing: 0.08 };
/** Leg lengths out of reach at which a planted foot is pulled off the ground. */
const OVERREACH = 0.02;
/** Leg lengths from the motion's foot that only a teleport explains. */
const LOST = 3;
/** Leg lengths by which the ankles are crossed, and it is inside the motion's foot, when a planted foot gives way. */
const CROSSED = { ankles: 0.08, inward: 0.1 };
/** How far it may be turned from the motion's before it steps, when standing; and out and in, before it swivels. */
const TWIST = { standing: 20 * DEGREE, out: 48 * DEGREE, in: 30 * DEGREE };

/** The share of the shortest swing that the motion must offer for a foot to lift. */
const WORTH_LIFTING = 0.6;
/** Seconds that the other foot must have been down for, or may still be from it, to take the weight. */
const SUPPORT = { since: 0.03, until: 0.04 };
/** Seconds into its swing that a foot is taken to be when it is pulled off the ground. */
const PULLED_AGE = 0.02;

/** Seconds in which a planted foot follows a turn when turn steps are off. */
const TURNTABLE_TIME = 0.02;
/** The urge to step above which a foot on rough ground asks where it would end up. */
const RECONSIDER_URGE = 0.5;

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
  /** 1 for the left foot, whose outside is to the left, and −1 for the right. */
  readonly outward: number;
  readonly swing: Swing;
  private readonly planner: FootstepPlanner;

  constructor(
    readonly sole: Sole,
    /** Its place when standing, in the character's space. */
    readonly home: FootTransform,
    readonly travel: Travel,
    path: PelvisPath,
    readonly side: number,
  ) {
    this.outward = 1 - 2 * side;
    this.alignment = new GroundAlignment(sole, path, this.state);
    this.swing = new Swing(this.state, sole.shape.length);
    this.planner = new FootstepPlanner(this, posed);
  }

  /** Follows the motion's foot, which `sole` has just read. */
  follow(contacts: FootContacts, other: FootState, frame: MotionFrame, fresh: boolean): void {
    const { state, sole, travel, swing } = this;
    const { placement, animated, animatedVelocity } = state;
    const { value, velocity } = placement;
    const { position, facing, mode } = frame.signals;
    const contact = contacts.feet[this.side];
    this.ridePlatform(frame);
    state.lastVelocity.copy(velocity);
    posed.x = sole.print.x;
    posed.z = sole.print.z;
    travel.toWorld(posed).translate(position);
    posed.yaw = animated.yaw + wrapAngle(facing + sole.yaw - animated.yaw);
    const offSq = (posed.x - value.x) ** 2 + (posed.z - value.z) ** 2;
    const lost = fresh || offSq > (LOST * sole.shape.length) ** 2 + (travel.speed * frame.dt) ** 2;
    if (lost) this.restart(contact);
    else swing.absorbLeap(posed, frame);
    state.stateAge += frame.dt;
    state.landed = false;
    if (mode !== 'ground') this.fly();
    else if (!state.planted && this.planner.plan(contacts, other, frame)) swing.deferContact(frame);
    swing.advance(posed, frame);

    if (state.planted) this.hold(contacts, frame);
    else if (mode === 'ground' && state.timeToContact <= frame.dt + 1e-9) this.plant(frame, lost);
    if (!state.planted) swing.untwist(frame);
    const toedOut = this.outward * (value.yaw - animated.yaw);
    if (toedOut > TWIST.out || toedOut < -TWIST.in) {
      value.yaw = animated.yaw + this.outward * (toedOut > 0 ? TWIST.out : -TWIST.in);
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
    const inward = -this.outward * gap.x;
    const strained =
      (gap.x / STRAIN.across) ** 2 + (gap.z / STRAIN.along) ** 2 > length * length ||
      (state.crossed > CROSSED.ankles * length && inward > CROSSED.inward * length);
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
    state.deferred = 0;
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

  private fly(): void {
    const { state } = this;
    if (state.planted) state.stateAge = 1;
    this.lift();
    state.timeToContact = SHORTEST.swing;
  }

  private plant(frame: MotionFrame, lost: boolean): void {
    const { state, alignment } = this;
    if (!lost && !alignment.state.pinned) {
      const { x, z } = state.drawnIn;
      state.placement.value.x += x.value;
      state.placement.value.z += z.value;
      x.goal = z.goal = 0;
      settleSpring(x);
      settleSpring(z);
    }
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
    else this.planner.findHome(contact, frame, target);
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

  private ridePlatform({ platformDelta, knowsPlatforms }: MotionFrame): void {
    if (!platformDelta.moves) return;
    // A body that is shoved by a platform, or has half stepped onto one, leaves a foot where it is on the ground.
    const stays = knowsPlatforms && this.state.planted && this.alignment.state.fixed;
    const { placement, animated, animatedVelocity } = this.state;
    animated.applyDelta(platformDelta);
    platformDelta.rotate(animatedVelocity);
    if (stays) return;
    placement.value.applyDelta(platformDelta);
    platformDelta.rotate(placement.velocity);
    this.alignment.applyDelta(platformDelta);
  }
}
