import { Vector3 } from 'three';
import { DEGREE, wrapAngle } from '../../math/angles.js';
import { advanceArrival } from '../../math/arrival.js';
import type { Cue } from '../cue.js';
import { foreseeStep } from './foresee-step.js';
import type { GroundPlane } from './ground-plane.js';
import type { Sole } from './sole.js';
import type { Stance, Stepping } from './stance.js';
import type { Travel } from './travel.js';
import { type Step, Underfoot } from './underfoot.js';

/** Leg lengths, along and across the body, by which a planted foot may differ from the motion's before it steps. */
const STRAIN = { along: 0.5, across: 0.36, standing: 0.08 };
/** How far it may be turned from the motion's before it steps, when standing; and before it swivels. */
const TWIST = { standing: 20 * DEGREE, most: 48 * DEGREE };
/** Seconds of a step that the motion doesn't have, standing and at speed; and the least of a step, a plant and a late change of foothold. */
const OWN_STEP = { standing: 0.26, moving: 0.16 };
const LEAST = { swing: 0.12, plant: 0.05, correction: 0.085 };
/** Leg lengths from a halt within which a foot that comes down is there to stay. */
const LAST_STEP = 0.6;
/** m/s by which a foot's velocity may change in one step. */
const LEAP = 9;
/** m/s at which a hurried foot catches the body up. */
const HASTE = 7;

/** Seconds in which a foot makes up its difference from the motion's. Given a long swing, it would overshoot. */
const CATCH_UP = 0.22;

const catchUp = { dt: 0, left: 0 };
const place = new Vector3();
const gap = new Vector3();

/**
 * Where one foot is on the ground, and when it steps. Planted, it holds its place in the world. In the air it
 * makes up its difference from the motion, or goes to a spot that has been chosen for it.
 */
export class Foot {
  readonly underfoot: Underfoot;
  readonly state;

  constructor(
    private readonly sole: Sole,
    /** Its place when standing, in the character's space: x, yaw and z. */
    readonly home: Vector3,
    readonly stance: Stance,
    private readonly stepping: Stepping,
    readonly travel: Travel,
    plane: GroundPlane,
  ) {
    this.underfoot = new Underfoot(sole, plane);
    this.state = {
      planted: true,
      /** Whether it came down in this step, and whether the body was in the air in the last. */
      landed: false,
      flying: false,
      /** Seconds since it came down or left, until it comes down, and of this step. */
      age: 1,
      left: 0,
      dt: 0,
      /** Its print in the world, and the motion's: x, yaw and z. */
      spot: { value: new Vector3(), velocity: new Vector3(), goal: new Vector3() },
      animated: new Vector3(),
      animatedVelocity: new Vector3(),
      /** Whether the spot's goal is where it will come down, and whether that is its place at a halt. */
      aimed: false,
      last: false,
      /** Whether it finds its own way there, instead of following the motion's foot. */
      steered: false,
      /** Metres that the leg fell short of it by. */
      short: 0,
      /** How far it has been drawn in from its spot, in the world, to stay within the leg's reach. */
      drawnIn: new Vector3(),
      /** How much it needs a step while standing. It takes one above 1. */
      unease: 0,
      underfoot: this.underfoot.state,
    };
  }

  /** Follows the motion's foot, which `sole` has just read. */
  follow(cue: Cue, fresh: boolean): void {
    const { state, sole, travel } = this;
    const { spot, animated, animatedVelocity } = state;
    const { position, facing, mode } = cue.signals;
    this.carry(cue);
    travel.toWorld(place.copy(sole.print)).add(position);
    place.y = animated.y + wrapAngle(facing + sole.yaw - animated.y);
    // Nothing but a teleport takes a foot this far.
    const lost =
      fresh ||
      (place.x - spot.value.x) ** 2 + (place.z - spot.value.z) ** 2 >
        (3 * sole.shape.length) ** 2 + (travel.speed * cue.dt) ** 2;
    if (lost) {
      spot.value.copy(animated.copy(place));
      spot.velocity.copy(animatedVelocity.set(0, 0, 0));
      state.planted = state.aimed = state.steered = state.last = state.landed = false;
      state.age = 1;
      state.left = this.stance.down ? 0 : this.stance.until;
    }
    if (!lost) this.absorbLeap(cue);
    state.dt = cue.dt;
    state.age += cue.dt;
    state.landed = false;
    if (mode !== 'ground') this.fly();
    else if (!state.planted) this.plan(cue);

    if (!state.planted) {
      if (!state.aimed) {
        spot.value.sub(animated);
        spot.velocity.sub(animatedVelocity);
        spot.goal.set(0, 0, 0);
      }
      catchUp.dt = cue.dt;
      catchUp.left = state.aimed ? state.left : Math.min(state.left, CATCH_UP);
      advanceArrival(spot, catchUp);
    }
    animatedVelocity.x = (place.x - animated.x) / cue.dt;
    animatedVelocity.y = (place.y - animated.y) / cue.dt;
    animatedVelocity.z = (place.z - animated.z) / cue.dt;
    animated.copy(place);
    if (!state.planted && !state.aimed) {
      spot.value.add(animated);
      spot.velocity.add(animatedVelocity);
    }

    if (state.planted) this.hold(cue);
    else if (mode === 'ground' && state.left <= cue.dt + 1e-9) this.plant(cue, lost);
    if (Math.abs(spot.value.y - animated.y) > TWIST.most) {
      spot.value.y = animated.y + Math.sign(spot.value.y - animated.y) * TWIST.most;
      if (!state.planted) spot.velocity.y = animatedVelocity.y;
    }
    this.underfoot.advance(state, cue, lost);
    if (!state.planted) state.left -= cue.dt;
    state.flying = mode !== 'ground';
  }

  /** Lifts a planted foot if the motion does, or if it can't stay. It minds what the other foot is doing. */
  decide(other: Step): void {
    const { state, stance, travel, sole } = this;
    const { length } = sole.shape;
    const torn = state.short > 0.02 * length;
    if (!state.planted || (state.age < LEAST.plant && !torn)) return;
    travel.toBody(gap.subVectors(state.spot.value, state.animated));
    const stays = travel.halting && !this.stepping.posed && state.unease <= 1;
    const strained = (gap.x / STRAIN.across) ** 2 + (gap.z / STRAIN.along) ** 2 > length * length;
    const may = other.planted && other.age > 0.03;
    // Only a foot on the ground can brake.
    const relieved = travel.standing ? may : !travel.halting || other.planted || other.left < 0.04;
    const lifted = !stance.down && stance.until > 0.6 * LEAST.swing && !stays && relieved;
    // Once the other foot is where it will stay, this one needn't wait for the halt.
    const tidies =
      state.unease > 1 && (travel.standing ? may : travel.halting && other.planted && other.last);
    if (!(lifted || tidies || ((strained || torn) && !stays))) return;
    state.planted = state.aimed = state.steered = state.last = false;
    // One that is pulled off the ground is on its way up already.
    state.age = torn ? 0.02 : 0;
    state.left = OWN_STEP.standing + (OWN_STEP.moving - OWN_STEP.standing) * Math.min(1, travel.speed / 2);
  }

  /** Where the motion's foot leaps, as a blend's can, this one goes on as it was and makes the gap up. */
  private absorbLeap({ dt }: Cue): void {
    const { state } = this;
    const { animated, animatedVelocity } = state;
    const x = place.x - animated.x - animatedVelocity.x * dt;
    const z = place.z - animated.z - animatedVelocity.z * dt;
    const excess = 1 - (LEAP * dt) / Math.sqrt(x * x + z * z);
    if (excess <= 0) return;
    animated.x += x * excess;
    animated.z += z * excess;
    if (!state.planted) state.left = Math.max(state.left, LEAST.correction);
  }

  private fly(): void {
    const { state } = this;
    if (state.planted) state.age = 1;
    state.planted = state.aimed = state.steered = state.last = false;
    state.left = LEAST.swing;
  }

  /** Settles when a swinging foot comes down, and perhaps where. */
  private plan(cue: Cue): void {
    const { state, stance, travel, sole } = this;
    const { goal, value } = state.spot;
    const { position } = cue.signals;
    const down = stance.down && (stance.until === 0 || state.flying);
    if (!down && !state.last) {
      // A change of motion may ask for the foot at once, but it can be hurried only so much.
      const behind = Math.sqrt((value.x - position.x) ** 2 + (value.z - position.z) ** 2);
      const soonest = Math.min(state.left - cue.dt / 2, LEAST.swing + behind / HASTE);
      state.left = Math.max(stance.until, state.flying ? 0 : soonest);
    } else if (state.flying) {
      state.left = 0.035;
    } else if (!state.last && travel.speed > 1) {
      state.left = Math.min(state.left, OWN_STEP.moving);
    }

    const remaining = travel.distance * Math.max(0, 1 - state.left / (travel.time || 1)) ** 2;
    const wasLast = state.last;
    const near = remaining < LAST_STEP * sole.shape.length && state.left > 0.07;
    state.last = travel.halting && !this.stepping.posed && !state.flying && (wasLast || near);
    // The motion's foot is no guide while the gait changes or spins round, or once it is down already.
    if (state.left > 0.2) state.steered = state.aimed = false;
    state.steered ||=
      state.left > LEAST.correction &&
      !state.flying &&
      !this.stepping.posed &&
      (this.stepping.unsettled || cue.outlook.spin > 0 || down);
    if (state.last) {
      this.findHome(cue, gap);
      const least = Math.min(
        OWN_STEP.standing,
        LEAST.correction +
          Math.sqrt((gap.x - value.x) ** 2 + (gap.z - value.z) ** 2) / (HASTE + 2 * travel.speed),
      );
      if (!wasLast)
        state.left = Math.max(
          least,
          Math.min(
            state.left,
            stance.down ? OWN_STEP.standing : stance.until,
            Math.max(OWN_STEP.standing, travel.time),
          ),
        );
    } else if (state.steered && state.aimed && state.left < 0.06 && !state.underfoot.chosen) {
      return;
    } else if (state.steered || state.left < 0.3) {
      // Close to its touchdown, the motion's foot is nearly there, and is the better guess.
      const far = state.steered ? 1 : Math.min(1, state.left / 0.1);
      foreseeStep(this, cue, gap);
      gap.x = place.x + (gap.x - place.x) * far;
      gap.y = place.y + (gap.y - sole.yaw) * far;
      gap.z = place.z + (gap.z - place.z) * far;
    } else {
      return;
    }
    const wasChosen = state.underfoot.chosen;
    state.aimed = this.underfoot.choose(gap, state, cue) || state.last || state.steered;
    if (state.underfoot.chosen && !wasChosen) state.left = Math.max(state.left, LEAST.correction);
    goal.copy(gap);
  }

  private plant(cue: Cue, lost: boolean): void {
    const { state } = this;
    if (!lost && !state.underfoot.chosen) state.spot.value.add(state.drawnIn);
    if (!this.underfoot.stand(state, cue, lost)) {
      state.left = LEAST.correction;
      return;
    }
    state.planted = true;
    state.landed = !lost;
    state.age = lost ? 1 : 0;
    state.unease = state.last ? 0 : 1;
    state.short = 0;
    state.spot.velocity.set(0, 0, 0);
  }

  private hold(cue: Cue): void {
    const { state, travel, stepping } = this;
    const { value } = state.spot;
    if (stepping.posed) gap.copy(state.animated);
    else this.findHome(cue, gap);
    if (travel.standing && !cue.settings.turnSteps && Math.abs(wrapAngle(gap.y - value.y)) > 1e-3) {
      // Without steps it turns as if on a turntable.
      const share = 1 - Math.exp(-cue.dt / 0.02);
      value.x += (gap.x - value.x) * share;
      value.z += (gap.z - value.z) * share;
      value.y += wrapAngle(gap.y - value.y) * share;
    }
    const { shift, rough } = this.underfoot.state;
    if (rough && travel.halting && state.unease > 0.5) this.underfoot.reconsider(gap, cue);
    const off = Math.sqrt((value.x - shift.x - gap.x) ** 2 + (value.z - shift.z - gap.z) ** 2);
    state.unease = Math.max(
      off / (STRAIN.standing * this.sole.shape.length),
      Math.abs(wrapAngle(value.y - gap.y)) / TWIST.standing,
    );
    if (!cue.settings.turnSteps && travel.standing) state.unease = 0;
  }

  /** Its standing place at the halt ahead. */
  private findHome({ signals }: Cue, target: Vector3): void {
    this.travel.toWorld(target.copy(this.home)).add(this.travel.halt);
    const { y } = this.state.animated;
    target.y = y + wrapAngle(signals.facing + this.home.y - y);
  }

  private carry({ carry }: Cue): void {
    if (!carry.moves) return;
    const { spot, animated, animatedVelocity } = this.state;
    const rise = carry.to.y - carry.from.y;
    carry.move(spot.value);
    carry.move(animated);
    spot.value.y += carry.turn - rise;
    animated.y += carry.turn - rise;
    carry.rotate(spot.velocity);
    carry.rotate(animatedVelocity);
    this.underfoot.carry(carry);
  }
}
