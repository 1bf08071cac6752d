import { Vector3 } from 'three';
import { type Arrival, advanceArrival } from '../../math/arrival.js';
import type { Carry } from '../../math/carry.js';
import type { QuaternionFields } from '../../math/quaternions.js';
import { advanceSpring, createSpring, settleSpring } from '../../math/smoothing.js';
import type { Cue } from '../cue.js';
import { Foothold } from './foothold.js';
import type { GroundPlane } from './ground-plane.js';
import type { Sole } from './sole.js';

/** What is read of the foot's step. */
export interface Step {
  readonly planted: boolean;
  readonly aimed: boolean;
  readonly last: boolean;
  readonly age: number;
  readonly left: number;
  readonly dt: number;
  readonly spot: Arrival;
}

/** Seconds between looks at the ground where a foot will come down. */
const GLANCE = 0.04;
/** Metres that a swinging foot clears the ground by, however small the avatar; and the same in leg lengths. */
const CLEARANCE = { least: 0.036, share: 0.045 };

/** m/s over the ground at which a foot may still brush it. */
const SCUFF = 0.6;

/** Metres from its foothold within which a foot settles onto it. */
const SETTLES = 0.04;

const settling = { dt: 0, left: 0.04 };

/** The height and the tilt of one foot: the ground where it stands or will, and its lift above that. */
export class Underfoot {
  readonly state = {
    /** The grade along world x, the metres above the ground plane, and the grade along z. */
    ground: { value: new Vector3(), velocity: new Vector3(), goal: new Vector3() },
    /** Where it stands or will, in the world, and how far it was moved to find room there. */
    hold: new Vector3(),
    shift: new Vector3(),
    /** Whether it must come down on exactly that, and whether it left from such a place. */
    chosen: false,
    rough: false,
    wasPlanted: true,
    wasFlying: false,
    /** Seconds until the next look. */
    glance: 0,
    /** Metres: the lift that the step calls for, what is left of sudden changes, and what an edge adds. */
    lift: 0,
    easing: createSpring(0.014),
    guard: createSpring(0.018),
    /** The share of the lift that the motion doesn't have. */
    own: 0,
    /** The world height of the ground under it, and the metres that it is above that. */
    floor: 0,
    above: 0,
  };
  private readonly foothold: Foothold;
  private readonly clearance: number;

  constructor(
    private readonly sole: Sole,
    private readonly plane: GroundPlane,
  ) {
    this.foothold = new Foothold(sole);
    this.clearance = Math.max(CLEARANCE.least, CLEARANCE.share * sole.shape.length);
  }

  /** Looks at the ground for a spot (x, yaw, z). True if the foot must keep to one place, which it is moved to. */
  choose(spot: Vector3, step: Step, cue: Cue): boolean {
    const { state } = this;
    const { hold, shift } = state;
    state.glance -= cue.dt;
    const strayed = (spot.x + shift.x - hold.x) ** 2 + (spot.z + shift.z - hold.z) ** 2;
    const reach = step.last ? 0.02 : 0.3 * this.sole.shape.length;
    if (state.glance <= 0 && !(state.chosen && (strayed < reach * reach || step.left < 0.09))) {
      state.glance = GLANCE;
      this.survey(spot, cue);
    }
    if (!state.chosen) return false;
    spot.x = hold.x;
    spot.z = hold.z;
    return true;
  }

  /** Finds the ground under a foot that is coming down. False if it must first move over, unless it is `placed`. */
  stand({ spot }: Step, cue: Cue, placed: boolean): boolean {
    const { state } = this;
    const { hold, ground } = state;
    if (placed || !state.chosen) this.survey(spot.value, cue);
    const off =
      (hold.x - spot.value.x) ** 2 + (hold.z - spot.value.z) ** 2 + (ground.goal.y - ground.value.y) ** 2;
    if (!placed && state.chosen && off > SETTLES * SETTLES) return false;
    spot.value.x = hold.x;
    spot.value.z = hold.z;
    state.rough = state.chosen;
    return true;
  }

  /** Notes how far a planted foot would be moved from a spot, if it stepped there. */
  reconsider(spot: Vector3, cue: Cue): void {
    const { foothold, state } = this;
    foothold.point.copy(spot).y = this.plane.heightAt(spot);
    foothold.yaw = spot.y;
    if (foothold.survey(cue.probe) && foothold.stepped) foothold.survey(cue.probe);
    state.shift.subVectors(foothold.point, spot);
  }

  advance(step: Step, cue: Cue, fresh: boolean): void {
    const { state, plane } = this;
    const { ground, hold, easing, guard } = state;
    const flying = cue.signals.mode !== 'ground';
    if (!step.planted && state.wasPlanted) {
      state.chosen = false;
      state.glance = 0;
      state.shift.set(0, 0, 0);
      ground.goal.y = 0;
    }
    if (flying) {
      state.chosen = state.rough = false;
      ground.goal.set(0, 0, 0);
    } else if (step.planted || state.chosen) {
      ground.goal.y = hold.y - plane.heightAt(hold);
    }
    settling.dt = cue.dt;
    advanceArrival(ground, step.planted ? settling : step);
    if (step.planted) {
      if (!state.wasPlanted) easing.value += plane.heightAt(hold) + ground.value.y - hold.y;
      ground.value.y = ground.goal.y;
      ground.velocity.y = 0;
    }
    state.floor = plane.heightAt(step.spot.value) + ground.value.y;

    const before = state.lift;
    this.findLift(step, cue);
    if (step.planted !== state.wasPlanted || flying !== state.wasFlying) easing.value += before - state.lift;
    state.wasPlanted = step.planted;
    state.wasFlying = flying;
    this.findGuard(step, cue);
    advanceSpring(easing, cue);
    advanceSpring(guard, cue);
    if (fresh) {
      settleSpring(easing);
      settleSpring(guard);
    }
    state.above = state.lift + easing.value + guard.value;
  }

  carry(carry: Carry): void {
    const { ground, hold, shift } = this.state;
    carry.move(hold);
    carry.rotate(shift);
    carry.rotate(ground.value);
    carry.rotate(ground.goal);
  }

  private findLift({ planted, aimed, age, left, dt, spot }: Step, { signals }: Cue): void {
    const { state } = this;
    const animated = this.sole.print.y;
    state.own = 0;
    state.lift = planted ? 0 : animated;
    if (planted || signals.mode !== 'ground') return;
    const rest = Math.max(0, left - dt);
    const edge = Math.min(0.11, Math.max(0.045, 0.3 * (age + rest)));
    const ends = Math.min(1, age / edge, rest / edge);
    const arc = Math.sin((Math.PI * age) / (age + rest));
    // However near its end, a foot that is still moving fast or has a way to go keeps its toes clear.
    const speed = Math.sqrt(spot.velocity.x * spot.velocity.x + spot.velocity.z * spot.velocity.z);
    const way = aimed ? Math.sqrt((spot.goal.x - spot.value.x) ** 2 + (spot.goal.z - spot.value.z) ** 2) : 0;
    const hurry = Math.max(0, (speed - SCUFF) / SCUFF, way / SETTLES - 0.25);
    const { _x, _w } = this.sole.roll as unknown as QuaternionFields;
    const toesUp = this.sole.shape.toe ? Math.max(0, -2 * _x * _w) * this.sole.behind : 0;
    const swift = 0.8 * Math.min(1, age / 0.03, hurry) - toesUp / this.clearance;
    const least = this.clearance * Math.max(swift, ends * (0.8 * ends * (3 - 2 * ends) + 0.45 * arc));
    // Uphill, the ground ahead does most of the lifting, or a runner's knee would reach the chin.
    const uphill = Math.max(0, state.floor - this.plane.heightAt(signals.position));
    const own =
      (Math.max(0, animated) * Math.min(1, rest / 0.04)) / (1 + (8 * uphill) / this.sole.shape.length);
    state.lift = Math.max(least, own);
    state.own = Math.max(0, least - own) / this.clearance;
  }

  /** Lifts it over the edges between one rough foothold and the next. */
  private findGuard({ planted, left, spot }: Step, cue: Cue): void {
    const { state, foothold } = this;
    state.guard.goal = 0;
    if (planted || !(state.rough || state.chosen)) return;
    const soon = Math.min(0.06, left / 2);
    foothold.point.x = spot.value.x + spot.velocity.x * soon;
    foothold.point.y = state.floor;
    foothold.point.z = spot.value.z + spot.velocity.z * soon;
    foothold.yaw = spot.value.y;
    foothold.findHighest(cue.probe);
    const tilt = Math.sqrt(state.ground.value.x ** 2 + state.ground.value.z ** 2) * this.sole.behind;
    const need = foothold.point.y + this.clearance - tilt - state.floor - state.lift;
    state.guard.goal = Math.max(0, need) * Math.min(1, Math.max(0, left / 0.05 - 0.6));
  }

  private survey(spot: Vector3, cue: Cue): void {
    const { state, foothold, plane } = this;
    const { ground, hold, shift } = state;
    const { gradeX, gradeZ } = plane.state;
    foothold.point.copy(spot).y = plane.heightAt(spot);
    foothold.yaw = spot.y;
    const found = cue.settings.groundIk && foothold.survey(cue.probe);
    const { stepped } = foothold;
    // It may have been moved off one edge onto the next, or the guess been so low that a ray began inside a stair.
    if (found && (stepped || foothold.point.y > plane.heightAt(spot) + 0.25)) foothold.survey(cue.probe);
    hold.copy(foothold.point);
    shift.subVectors(hold, spot);
    ground.goal.x = found ? foothold.gradeX : gradeX.value;
    ground.goal.y = hold.y - plane.heightAt(hold);
    ground.goal.z = found ? foothold.gradeZ : gradeZ.value;
    const tilted = Math.abs(ground.goal.x - gradeX.value) + Math.abs(ground.goal.z - gradeZ.value) > 0.2;
    state.chosen = found && (stepped || tilted || Math.abs(ground.goal.y) > 0.04);
  }
}
