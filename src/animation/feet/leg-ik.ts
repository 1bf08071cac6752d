import { Quaternion, Vector3 } from 'three';
import { wrapAngle } from '../../math/angles.js';
import { turnBetween } from '../../math/quaternions.js';
import { advanceSpring, createSpring } from '../../math/smoothing.js';
import type { LegBones } from '../../rig/bones.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { Foot } from './foot.js';
import { FOOT_REACH } from './foothold.js';
import { limitHip, splayKnee } from './hip-limits.js';
import type { PelvisPath } from './pelvis-path.js';
import type { Sole } from './sole.js';
import { REACH, TwoBoneIk } from './two-bone-ik.js';

/** Radians that a heel comes up by. */
const HEEL_RAISE = {
  /** For a leg that is left behind. */
  most: 0.75,
  /** The same, with what the motion has raised it by. */
  total: 1.05,
  /** As a foot peels off for a step of its own. */
  peel: 0.3,
};
/** Leg lengths behind the hip from which a heel may come up in full. */
const HEEL_RAISE_FROM = 0.2;
/** Radians that toes bend. */
const MAX_TOE_BEND = 1.4;
/** Leg lengths above the ground within which the toes lie along it. */
const TOE_CONTACT = 0.06;
/** The share of a foot's turn from the motion's that the knee follows: outward, and in toward the other knee. */
const KNEE_FOLLOWS = { out: 0.7, in: 0.1 };
/** Leg lengths that the hips may come down for a foot on level ground. */
const MAX_DROP = 0.07;
/** A runner leaves a lower foot sooner instead. From this m/s, the hips are spared this share of the way down to it. */
const RUNNING = { speed: 4, spared: 0.5 };
/** The share of that drop which a swinging foot counts on. */
const DROP_COUNTED = 0.7;
/** Seconds before touchdown at which the hips start down for a foot. */
const DROP_LEAD = { step: 0.15, finalStep: 0.3 };
/** The square of the share of its reach that a leg may always go sideways. */
const MIN_SPREAD_SQ = 0.12;

/** Leg lengths that a lifted ankle keeps from its hip. A crouch has its heels under its seat. */
const NEAREST_ANKLE = { standing: 0.33, crouching: 0.24 };
/** The most leg lengths that a foot is lifted by on its way to a lying clip's, and the share of that way. */
const HAND_OVER = { lift: 0.07, slope: 0.4 };
/** Seconds in which a foot's roll is taken out. */
const FLATTEN_HALF_LIFE = 0.03;

const UP = new Vector3(0, 1, 0);
const LEVEL = new Quaternion();
const normal = new Vector3();
const drawn = new Vector3();
const spot = new Vector3();
const tilt = new Quaternion();
const pitch = new Quaternion();
const toes = new Quaternion();
const squat = { weight: 0 };

/** Reads a foot from a pose, and poses the leg so that the foot is where it has been put instead. */
export class LegIk {
  /** Metres that the hips would have to come down for it. */
  neededDrop = 0;
  readonly state = {
    /** How much of the motion's roll is taken out of a foot that stays down against it. */
    flat: createSpring(FLATTEN_HALF_LIFE),
    /** Where the knee was put in the last step, in the world. */
    knee: new Vector3(),
  };
  readonly leg: TwoBoneIk;
  private readonly sole: Sole;
  /** How much say the ground has in this step, from 0 to 1. */
  weight = 0;
  /** Whether feet lock. */
  private locks = true;
  /** Metres that the leg reaches without straining. */
  private reach = 0;

  constructor(
    private readonly bones: LegBones,
    private readonly foot: Foot,
    private readonly path: PelvisPath,
  ) {
    this.sole = foot.sole;
    this.leg = new TwoBoneIk(bones, foot.sole.shape);
  }

  /** Takes the motion's foot from the pose, with its stride warped. */
  read({ pose, contacts }: PoseContext, { signals }: MotionFrame): void {
    const { leg, sole } = this;
    const { stretch, lean } = contacts;
    const { print } = sole;
    leg.locate(pose);
    sole.read(leg.ankle, leg.foot);
    if (stretch !== 1) {
      const x = Math.sin(signals.moveAngle);
      const z = Math.cos(signals.moveAngle);
      const more = (stretch - 1) * ((print.x - leg.hip.x) * x + (print.z - leg.hip.z - sole.toPrint.z) * z);
      print.x += more * x;
      print.z += more * z;
    }

    if (print.y > 0) {
      print.x += print.y * Math.sin(lean);
      print.y *= Math.cos(lean);
    }
  }

  /** Sets the leg's goals, and `neededDrop`. */
  aim(context: PoseContext, frame: MotionFrame, ground: { readonly weight: number }): void {
    const { leg } = this;
    this.weight = ground.weight * ground.weight * (3 - 2 * ground.weight);
    this.locks = frame.settings.footLocking;
    leg.locate(context.pose);
    this.reach = Math.max(REACH * leg.shape.length, leg.ankle.distanceTo(leg.hip));
    this.layOnGround(frame);
    this.raiseHeel();
    if (this.weight < 1) {
      const { placement, animated } = this.foot.state;
      // A jumper's foot keeps what has turned it aside. One that trails in a glide or a swim has no print to go by.
      const kept = this.locks
        ? context.shares.dry * (1 - context.shares.glide) * (1 - context.contacts.lying)
        : 0;
      drawn.set(placement.value.x - animated.x, 0, placement.value.z - animated.z);
      this.foot.travel.toBody(drawn).multiplyScalar(kept).add(leg.ankle);
      // A foot that a clip takes from the ground, or gives back to it, goes over the ground and not along it.
      const arc = Math.min(
        HAND_OVER.lift * leg.shape.length,
        HAND_OVER.slope * drawn.distanceTo(leg.ankleGoal),
      );
      leg.ankleGoal.lerp(drawn, 1 - this.weight);
      if (context.contacts.lying > 0) leg.ankleGoal.y += arc * 2 * Math.sqrt(this.weight * (1 - this.weight));
      leg.footGoal.slerp(leg.foot, 1 - this.weight);
    }
    this.keepInReach(context, frame);
    if (this.mindsAnatomy(context)) this.keepOffSeat(context);
  }

  /** A lifted leg does. One that a clip poses is trusted to, unless a crouch has pressed that clip down. */
  private mindsAnatomy({ contacts, crouch }: PoseContext): boolean {
    return !this.foot.state.planted && (!contacts.posed || (crouch > 0 && contacts.lying === 0));
  }

  /** Under a pelvis that a lean has brought low, a heel's kick would pass through the hip, and the knee flip round. */
  private keepOffSeat({ crouch }: PoseContext): void {
    const { ankleGoal: goal, hip, shape } = this.leg;
    const { standing, crouching } = NEAREST_ANKLE;
    const least = (standing + (crouching - standing) * crouch) * shape.length;
    const ceiling = hip.y - least + ((goal.x - hip.x) ** 2 + (goal.z - hip.z) ** 2) / (2 * least);
    goal.y -= this.weight * Math.max(0, goal.y - ceiling);
  }

  solve(context: PoseContext, { signals }: MotionFrame): void {
    const { pose } = context;
    const { sole, foot } = this;
    if (this.weight < 1) {
      // A leg in the air goes with the hips, which have been moved since it was aimed.
      drawn.copy(this.leg.ankle);
      this.leg.locate(pose);
      this.leg.ankleGoal.addScaledVector(drawn.sub(this.leg.ankle), this.weight - 1);
    }
    this.leg.solve(pose);
    squat.weight = Math.max(context.crouch, context.posedShare);
    if (squat.weight > 0) splayKnee(this.leg, context, squat);
    if (this.mindsAnatomy(context) && this.weight > 0) limitHip(this.leg, context, this);
    foot.travel.toWorld(this.state.knee.copy(this.leg.knee)).add(signals.position);
    foot.state.shortfall = this.leg.shortfall;
    // Near the ground the toes lie along it, however far the heel is up.
    const height = foot.alignment.state.above / (TOE_CONTACT * sole.shape.length);
    const near = this.weight * Math.min(1, Math.max(0, 1 - height));
    if (near === 0 || !this.locks) return;
    const half = Math.min(MAX_TOE_BEND / 2, Math.max(0, Math.atan(sole.roll.x / sole.roll.w)));
    pose.read(this.bones.toes, toes);
    toes.x += (-Math.sin(half) - toes.x) * near;
    toes.y *= 1 - near;
    toes.z *= 1 - near;
    toes.w += (Math.cos(half) - toes.w) * near;
    pose.write(this.bones.toes, toes.normalize());
  }

  private layOnGround(frame: MotionFrame): void {
    const { leg, sole, path, locks, weight } = this;
    const { flat } = this.state;
    const { state: foot, travel, alignment } = this.foot;
    const { position, facing } = frame.signals;
    const { floor, above, grade } = alignment.state;
    const animatedYaw = sole.yaw;
    flat.goal = locks && foot.isFinalStep && !(foot.planted && !travel.stopping) ? 1 : 0;
    advanceSpring(flat, frame);
    if (flat.value > 1e-4) sole.roll.slerp(LEVEL, flat.value);
    if (locks) {
      const { x, z, yaw } = foot.placement.value;
      spot.x = x - position.x;
      spot.y = floor - position.y;
      spot.z = z - position.z;
      travel.toBody(spot);
      sole.yaw = wrapAngle(yaw - facing);
      sole.print.y = above;
      normal.x = -grade.value.x;
      normal.z = -grade.value.z;
    } else {
      spot.copy(sole.print).y = path.surfaceAt(foot.animated) - position.y;
      normal.x = -path.state.gradeX.value;
      normal.z = -path.state.gradeZ.value;
    }
    spot.y += sole.print.y;
    sole.print.set(0, 0, 0);
    normal.y = 1;
    turnBetween(UP, travel.toBody(normal), tilt);
    const turned = wrapAngle(sole.yaw - animatedYaw);
    leg.swivel = weight * turned * (turned * this.foot.outward > 0 ? KNEE_FOLLOWS.out : KNEE_FOLLOWS.in);
    this.setGoals();
  }

  /** A leg that is left behind rises on its toes before it pulls the hips down. */
  private raiseHeel(): void {
    const { leg, sole, reach, locks, weight } = this;
    const { stateAge, timeToContact } = this.foot.state;
    const { addedLift } = this.foot.alignment.state;
    const behind =
      (leg.hip.x - leg.ankleGoal.x) * Math.sin(sole.yaw) + (leg.hip.z - leg.ankleGoal.z) * Math.cos(sole.yaw);
    const lack =
      Math.max(0, leg.ankleGoal.distanceTo(leg.hip) - reach) *
      Math.min(1, Math.max(0, behind / (HEEL_RAISE_FROM * sole.shape.length)));
    const animated = Math.max(0, 2 * Math.atan(sole.roll.x / sole.roll.w));
    const most = Math.min(HEEL_RAISE.most, Math.max(1e-6, HEEL_RAISE.total - animated));
    const peel = locks
      ? (HEEL_RAISE.peel * addedLift * timeToContact) / (stateAge + timeToContact + 1e-9)
      : 0;
    const raised = weight * (most * Math.tanh(lack / (sole.toBall.length() * most)) + peel);
    if (raised > 1e-5) {
      pitch.x = Math.sin(raised / 2);
      pitch.w = Math.cos(raised / 2);
      sole.roll.premultiply(pitch);
      this.setGoals();
    }
  }

  /** The hips start down for a foot that is about to land, and it comes in to where they will let it reach. */
  private keepInReach({ contacts }: PoseContext, frame: MotionFrame): void {
    const { position } = frame.signals;
    const { sole, path, reach, locks } = this;
    const { state: foot, travel, alignment } = this.foot;
    const { ankleGoal: goal, hip } = this.leg;
    const { floor, above, pinned } = alignment.state;
    const lead = foot.isFinalStep ? DROP_LEAD.finalStep : DROP_LEAD.step;
    const landing = foot.planted ? 1 : Math.max(0, 1 - foot.timeToContact / lead);
    const sunk = Math.min(
      FOOT_REACH.down * sole.shape.length,
      Math.max(0, path.state.height.value + position.y - floor),
    );
    const below = sunk * (1 - RUNNING.spared * Math.min(1, travel.speed / RUNNING.speed));
    const mostDrop =
      MAX_DROP * sole.shape.length + below + Math.abs(sole.shape.hip.x * Math.sin(contacts.lean));
    drawn.subVectors(hip, goal).setY(0);
    const height = hip.y - goal.y + above * landing - DROP_COUNTED * mostDrop;
    const mostSq = Math.max(MIN_SPREAD_SQ * reach * reach, reach * reach - height * height);
    const draws = locks && !foot.planted && !foot.airborne && !pinned && drawn.lengthSq() > mostSq;
    const share = draws ? (1 - Math.sqrt(mostSq / drawn.lengthSq())) * Math.min(1, 2 * landing) : 0;
    const { x, z } = foot.drawnIn;
    travel.toWorld(drawn);
    x.goal = drawn.x * share;
    z.goal = drawn.z * share;
    advanceSpring(x, frame);
    advanceSpring(z, frame);
    drawn.x = x.value * this.weight;
    drawn.z = z.value * this.weight;
    goal.add(travel.toBody(drawn));
    const spreadSq = (goal.x - hip.x) ** 2 + (goal.z - hip.z) ** 2;
    const short = hip.y - goal.y - Math.sqrt(Math.max((reach * reach) / 4, reach * reach - spreadSq));
    this.neededDrop = Math.min(mostDrop, (short + (foot.planted ? 0 : above)) * landing);
  }

  private setGoals(): void {
    const { ankleGoal, footGoal } = this.leg;
    this.sole.write(ankleGoal, footGoal);
    // The print is on the sole; what is held still is the joint above it.
    ankleGoal.applyQuaternion(tilt).add(spot);
    footGoal.premultiply(tilt);
  }
}
