import { Vector3 } from 'three';
import { ArrivalStep, advanceArrival } from '../../math/arrival.js';
import type { PlatformDelta } from '../../math/platform-delta.js';
import { advanceSpring, createSpring, settleSpring } from '../../math/smoothing.js';
import type { MotionFrame } from '../motion-frame.js';
import type { FootState } from './foot-state.js';
import type { FootTransform } from './foot-transform.js';
import { FootholdFinder } from './foothold.js';
import type { GroundPlane } from './ground-plane.js';
import type { Sole } from './sole.js';

/** Seconds between traces of the ground where a foot will touch down. */
const TRACE_INTERVAL = 0.04;
/** How far a target may stray from its pinned foothold before another is looked for. */
const STRAY = { legLengths: 0.3, finalMetres: 0.02 };
/** Seconds before touchdown from which a pinned foothold is kept whatever happens. */
const COMMIT_TIME = 0.09;
/** A foothold is pinned if its grade or its height, in metres, differs from the ground plane's by more. */
const OFF_PLANE = { grade: 0.2, height: 0.04 };
/** Metres above the guess at which the ground may have been traced from inside a stair. */
const FAR_ABOVE = 0.25;
/** A foot that is within this many metres of its foothold settles onto it, in this many seconds. */
const SETTLE = { distance: 0.04, time: 0.04 };
/** Metres that a swinging foot clears the ground by, however small the avatar; and the same in leg lengths. */
const CLEARANCE = { least: 0.036, share: 0.045 };
/** Of the clearance: the part that is held through the swing, and the part that is an arc on top. */
const SWING_SHAPE = { level: 0.8, arc: 0.45 };
/** A foot rises and comes down in this share of its swing, within these seconds. */
const RAMP = { share: 0.3, least: 0.045, most: 0.11 };
/** m/s over the ground at which a foot may still brush it. */
const SCUFF_SPEED = 0.6;
/** The share of the settling distance that a foot may cover along the ground. */
const SCUFF_REACH = 0.25;
/** Seconds in which a fast foot gets clear of the ground. */
const FAST_LIFT_TIME = 0.03;
/** How much less of the motion's lift is kept for each leg length that the foot goes uphill. */
const UPHILL_DAMPING = 8;
/** Seconds: how far ahead an edge is looked for, and before touchdown where the lift over it fades and ends. */
const EDGE = { ahead: 0.06, fade: 0.05, end: 0.03 };
/** Seconds. */
const HALF_LIFE = { easing: 0.014, edge: 0.018 };

const arrival = new ArrivalStep();

/** The height and the tilt of one foot: the ground where it stands or will, and its lift above that. */
export class GroundAlignment {
  readonly state = {
    /** The surface under it: x and z are its grades along those world axes, and y its metres above the ground plane. */
    surface: { value: new Vector3(), velocity: new Vector3(), goal: new Vector3() },
    /** Where it stands or will, in the world. */
    foothold: new Vector3(),
    /** How far that was moved along the ground to find room. */
    shift: new Vector3(),
    /** Whether it must touch down on exactly that foothold. */
    pinned: false,
    /** Whether it left from such a foothold. */
    rough: false,
    wasPlanted: true,
    wasAirborne: false,
    /** Seconds until the next trace. */
    untilTrace: 0,
    /** Metres of lift that the step calls for. */
    lift: 0,
    /** Metres that remain of sudden changes of the lift. */
    easing: createSpring(HALF_LIFE.easing),
    /** Metres added to clear an edge. */
    edgeLift: createSpring(HALF_LIFE.edge),
    /** The lift that the motion doesn't have, as a share of the clearance. */
    addedLift: 0,
    /** The world height of the ground under it. */
    floor: 0,
    /** Metres that it is above that, all told. */
    above: 0,
  };
  private readonly finder: FootholdFinder;
  private readonly clearance: number;

  constructor(
    private readonly sole: Sole,
    private readonly plane: GroundPlane,
    private readonly foot: Readonly<FootState>,
  ) {
    this.finder = new FootholdFinder(sole);
    this.clearance = Math.max(CLEARANCE.least, CLEARANCE.share * sole.shape.length);
  }

  /** Traces the ground at a target. True if the foot must keep to one foothold, which the target is moved to. */
  choose(target: FootTransform, frame: MotionFrame): boolean {
    const { state, foot } = this;
    const { foothold, shift } = state;
    state.untilTrace -= frame.dt;
    const strayedSq = (target.x + shift.x - foothold.x) ** 2 + (target.z + shift.z - foothold.z) ** 2;
    const reach = foot.isFinalStep ? STRAY.finalMetres : STRAY.legLengths * this.sole.shape.length;
    const keeps = state.pinned && (strayedSq < reach * reach || foot.timeToContact < COMMIT_TIME);
    if (state.untilTrace <= 0 && !keeps) {
      state.untilTrace = TRACE_INTERVAL;
      this.trace(target, frame);
    }
    if (!state.pinned) return false;
    target.x = foothold.x;
    target.z = foothold.z;
    return true;
  }

  /** Finds the ground under a foot that is touching down. False if it must first move over, unless it is `placed`. */
  stand(frame: MotionFrame, placed: boolean): boolean {
    const { state } = this;
    const { foothold, surface } = state;
    const { value } = this.foot.placement;
    if (placed || !state.pinned) this.trace(value, frame);
    const offSq =
      (foothold.x - value.x) ** 2 + (foothold.z - value.z) ** 2 + (surface.goal.y - surface.value.y) ** 2;
    if (!placed && state.pinned && offSq > SETTLE.distance * SETTLE.distance) return false;
    value.x = foothold.x;
    value.z = foothold.z;
    state.rough = state.pinned;
    return true;
  }

  /** Notes how far a planted foot would be moved from a target, if it stepped there. */
  reconsider(target: FootTransform, { probe }: MotionFrame): void {
    const { finder } = this;
    this.guess(target);
    if (finder.find(probe) && finder.onEdge) finder.find(probe);
    this.noteShift(target);
  }

  advance(frame: MotionFrame, fresh: boolean): void {
    const { state, plane } = this;
    const { surface, foothold, easing, edgeLift } = state;
    const { planted, timeToContact, placement } = this.foot;
    const airborne = frame.signals.mode !== 'ground';
    if (!planted && state.wasPlanted) {
      state.pinned = false;
      state.untilTrace = 0;
      state.shift.set(0, 0, 0);
      surface.goal.y = 0;
    }
    if (airborne) {
      state.pinned = state.rough = false;
      surface.goal.set(0, 0, 0);
    } else if (planted || state.pinned) {
      surface.goal.y = foothold.y - plane.heightAt(foothold);
    }
    arrival.dt = frame.dt;
    arrival.remaining = planted ? SETTLE.time : timeToContact;
    advanceArrival(surface, arrival);
    if (planted) {
      if (!state.wasPlanted) easing.value += plane.heightAt(foothold) + surface.value.y - foothold.y;
      surface.value.y = surface.goal.y;
      surface.velocity.y = 0;
    }
    state.floor = plane.heightAt(placement.value) + surface.value.y;

    const before = state.lift;
    this.findLift(frame);
    if (planted !== state.wasPlanted || airborne !== state.wasAirborne) easing.value += before - state.lift;
    state.wasPlanted = planted;
    state.wasAirborne = airborne;
    this.findEdgeLift(frame);
    advanceSpring(easing, frame);
    advanceSpring(edgeLift, frame);
    if (fresh) {
      settleSpring(easing);
      settleSpring(edgeLift);
    }
    state.above = state.lift + easing.value + edgeLift.value;
  }

  applyDelta(delta: PlatformDelta): void {
    const { surface, foothold, shift } = this.state;
    delta.move(foothold);
    delta.rotate(shift);
    delta.rotate(surface.value);
    delta.rotate(surface.goal);
  }

  private findLift({ signals, dt }: MotionFrame): void {
    const { state, sole, clearance } = this;
    const { planted, hasTarget, stateAge: age, timeToContact, placement } = this.foot;
    const { value, velocity, goal } = placement;
    const animated = sole.print.y;
    state.addedLift = 0;
    state.lift = planted ? 0 : animated;
    if (planted || signals.mode !== 'ground') return;
    const remaining = Math.max(0, timeToContact - dt);
    const rampTime = Math.min(RAMP.most, Math.max(RAMP.least, RAMP.share * (age + remaining)));
    const ramp = Math.min(1, age / rampTime, remaining / rampTime);
    const arc = Math.sin((Math.PI * age) / (age + remaining));
    const swing = ramp * (SWING_SHAPE.level * ramp * (3 - 2 * ramp) + SWING_SHAPE.arc * arc);
    // However near its end, a foot that is still moving fast or has a way to go keeps its toes clear.
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    const distance = hasTarget ? Math.sqrt((goal.x - value.x) ** 2 + (goal.z - value.z) ** 2) : 0;
    const hurry = Math.max(0, (speed - SCUFF_SPEED) / SCUFF_SPEED, distance / SETTLE.distance - SCUFF_REACH);
    const toesUp = sole.shape.toe ? Math.max(0, -2 * sole.roll.x * sole.roll.w) * sole.behind : 0;
    const fast = SWING_SHAPE.level * Math.min(1, age / FAST_LIFT_TIME, hurry) - toesUp / clearance;
    const least = clearance * Math.max(fast, swing);
    // Uphill, the ground ahead does most of the lifting, or a runner's knee would reach the chin.
    const uphill = Math.max(0, state.floor - this.plane.heightAt(signals.position));
    const kept =
      (Math.max(0, animated) * Math.min(1, remaining / SETTLE.time)) /
      (1 + (UPHILL_DAMPING * uphill) / sole.shape.length);
    state.lift = Math.max(least, kept);
    state.addedLift = Math.max(0, least - kept) / clearance;
  }

  /** Lifts it over the edges between one rough foothold and the next. */
  private findEdgeLift({ probe }: MotionFrame): void {
    const { state, finder } = this;
    const { planted, timeToContact, placement } = this.foot;
    state.edgeLift.goal = 0;
    if (planted || !(state.rough || state.pinned)) return;
    const soon = Math.min(EDGE.ahead, timeToContact / 2);
    finder.point.x = placement.value.x + placement.velocity.x * soon;
    finder.point.y = state.floor;
    finder.point.z = placement.value.z + placement.velocity.z * soon;
    finder.yaw = placement.value.yaw;
    finder.findHighest(probe);
    const tilt = Math.sqrt(state.surface.value.x ** 2 + state.surface.value.z ** 2) * this.sole.behind;
    const need = finder.point.y + this.clearance - tilt - state.floor - state.lift;
    state.edgeLift.goal =
      Math.max(0, need) * Math.min(1, Math.max(0, (timeToContact - EDGE.end) / EDGE.fade));
  }

  private trace(target: FootTransform, { settings, probe }: MotionFrame): void {
    const { state, finder, plane } = this;
    const { surface, foothold } = state;
    const { gradeX, gradeZ } = plane.state;
    this.guess(target);
    const found = settings.groundIk && finder.find(probe);
    const { onEdge } = finder;
    // It may have been moved off one edge onto the next, or the guess been so low that a ray began inside a stair.
    if (found && (onEdge || finder.point.y > plane.heightAt(target) + FAR_ABOVE)) finder.find(probe);
    foothold.copy(finder.point);
    this.noteShift(target);
    surface.goal.x = found ? finder.gradeX : gradeX.value;
    surface.goal.y = foothold.y - plane.heightAt(foothold);
    surface.goal.z = found ? finder.gradeZ : gradeZ.value;
    const tilt = Math.abs(surface.goal.x - gradeX.value) + Math.abs(surface.goal.z - gradeZ.value);
    state.pinned = found && (onEdge || tilt > OFF_PLANE.grade || Math.abs(surface.goal.y) > OFF_PLANE.height);
  }

  /** Starts the finder at a target, on the ground plane. */
  private guess(target: FootTransform): void {
    const { finder } = this;
    finder.point.x = target.x;
    finder.point.y = this.plane.heightAt(target);
    finder.point.z = target.z;
    finder.yaw = target.yaw;
  }

  private noteShift(target: FootTransform): void {
    this.state.shift.x = this.finder.point.x - target.x;
    this.state.shift.z = this.finder.point.z - target.z;
  }
}
