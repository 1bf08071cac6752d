import { Quaternion, Vector3 } from 'three';
import { wrapAngle } from '../../math/angles.js';
import { type QuaternionFields, turnBetween } from '../../math/quaternions.js';
import { advanceSpring, createSpring } from '../../math/smoothing.js';
import type { LegBones } from '../../rig/bones.js';
import type { Pose } from '../../rig/pose.js';
import type { LegShape } from '../../rig/rig.js';
import type { Cue } from '../cue.js';
import type { Foot } from './foot.js';
import type { GroundPlane } from './ground-plane.js';
import { Leg, REACH } from './leg.js';
import { Sole } from './sole.js';
import type { Stepping } from './stance.js';
import type { Travel } from './travel.js';

/** Radians that a heel comes up by for a leg that is left behind, and as a foot peels off for a step of its own. */
const HEEL = { most: 0.75, peel: 0.3 };
/** Radians that toes bend. */
const TOES = 1.4;
/** The share of a foot's turn from the motion's that the knee follows. */
const KNEE_FOLLOWS = 0.7;

/** Leg lengths that the hips may come down for a foot on level ground. */
const MOST_DROP = 0.07;

const UP = new Vector3(0, 1, 0);
const LEVEL = new Quaternion();
const normal = new Vector3();
const spot = new Vector3();
const tilt = new Quaternion();
const pitch = new Quaternion() as Quaternion & QuaternionFields;
const toes = new Quaternion() as Quaternion & QuaternionFields;

/** Reads a foot from a pose, and poses the leg so that the foot is where it has been put instead. */
export class Limb {
  readonly sole: Sole;
  /** Metres that the hips would have to come down for it. */
  need = 0;
  readonly state = {
    /** How much of the motion's roll is taken out of a foot that stays down against it. */
    flat: createSpring(0.03),
  };
  private readonly leg: Leg;
  /** In this step: how much say the ground has, from 0 to 1; whether feet lock; and the metres that it reaches easily. */
  private weight = 0;
  private locks = true;
  private reach = 0;

  constructor(
    private readonly bones: LegBones,
    shape: LegShape,
    private readonly stepping: Stepping,
    private readonly travel: Travel,
    private readonly plane: GroundPlane,
  ) {
    this.leg = new Leg(bones, shape);
    this.sole = new Sole(shape);
  }

  read(pose: Pose, { signals }: Cue): void {
    const { leg, sole } = this;
    const { stretch, lean, room } = this.stepping;
    const { print } = sole;
    leg.locate(pose);
    sole.read(leg.ankle, leg.foot);
    if (stretch !== 1) {
      const x = Math.sin(signals.moveAngle);
      const z = Math.cos(signals.moveAngle);
      const more = (stretch - 1) * ((print.x - leg.hip.x) * x + (print.z - leg.hip.z - sole.mark.z) * z);
      print.x += more * x;
      print.z += more * z;
    }
    if (room > 0) print.z = Math.min(print.z, Math.max(sole.mark.z, room - sole.ahead - 0.02));
    if (print.y > 0) {
      print.x += print.y * Math.sin(lean);
      print.y *= Math.cos(lean);
    }
  }

  /** Sets the leg's goals, and `need`. */
  aim(pose: Pose, foot: Foot['state'], cue: Cue, ground: { readonly weight: number }): void {
    const { leg } = this;
    this.weight = ground.weight;
    this.locks = cue.settings.footLocking;
    leg.locate(pose);
    this.reach = Math.max(REACH * leg.shape.length, leg.ankle.distanceTo(leg.hip));
    this.layOnGround(foot, cue);
    this.raiseHeel(foot);
    if (this.weight < 1) {
      leg.ankleGoal.lerp(leg.ankle, 1 - this.weight);
      leg.footGoal.slerp(leg.foot, 1 - this.weight);
    }
    this.keepInReach(foot, cue);
  }

  private layOnGround(foot: Foot['state'], cue: Cue): void {
    const { leg, sole, travel, plane, locks, weight } = this;
    const { flat } = this.state;
    const { position, facing } = cue.signals;
    const { underfoot } = foot;
    const animatedYaw = sole.yaw;
    flat.goal = locks && foot.last && !(foot.planted && !travel.halting) ? 1 : 0;
    advanceSpring(flat, cue);
    if (flat.value > 1e-4) sole.roll.slerp(LEVEL, flat.value);
    if (locks) {
      travel.toBody(spot.subVectors(foot.spot.value, position));
      spot.y = underfoot.floor - position.y;
      sole.yaw = wrapAngle(foot.spot.value.y - facing);
      sole.print.y = underfoot.above;
      normal.x = -underfoot.ground.value.x;
      normal.z = -underfoot.ground.value.z;
    } else {
      spot.copy(sole.print).y = plane.heightAt(foot.animated) - position.y;
      normal.x = -plane.state.gradeX.value;
      normal.z = -plane.state.gradeZ.value;
    }
    spot.y += sole.print.y;
    sole.print.set(0, 0, 0);
    normal.y = 1;
    turnBetween(UP, travel.toBody(normal), tilt);
    leg.swivel = KNEE_FOLLOWS * weight * wrapAngle(sole.yaw - animatedYaw);
    this.putTogether();
  }

  /** A leg that is left behind rises on its toes before it pulls the hips down. */
  private raiseHeel(foot: Foot['state']): void {
    const { leg, sole, reach, locks, weight } = this;
    const { length } = sole.shape;
    const { underfoot } = foot;
    const behind =
      (leg.hip.x - leg.ankleGoal.x) * Math.sin(sole.yaw) + (leg.hip.z - leg.ankleGoal.z) * Math.cos(sole.yaw);
    const lack =
      Math.max(0, leg.ankleGoal.distanceTo(leg.hip) - reach) *
      Math.min(1, Math.max(0, behind / (0.2 * length)));
    const { _x, _w } = sole.roll as unknown as QuaternionFields;
    const room = Math.max(1e-6, 1.4 * HEEL.most - Math.max(0, 2 * Math.atan(_x / _w)));
    const peel = locks ? (HEEL.peel * underfoot.own * foot.left) / (foot.age + foot.left + 1e-9) : 0;
    const raised =
      weight *
      (Math.min(room, HEEL.most) * Math.tanh(lack / (sole.ball.length() * Math.min(room, HEEL.most))) + peel);
    if (raised > 1e-5) {
      pitch._x = Math.sin(raised / 2);
      pitch._w = Math.cos(raised / 2);
      sole.roll.premultiply(pitch);
      this.putTogether();
    }
  }

  /** The hips start down for a foot that is about to land, and it comes in to where they will let it reach. */
  private keepInReach(foot: Foot['state'], { signals: { position } }: Cue): void {
    const { sole, travel, plane, reach, locks } = this;
    const { ankleGoal: goal, hip } = this.leg;
    const { length } = sole.shape;
    const { underfoot } = foot;
    const landing = foot.planted ? 1 : Math.max(0, 1 - foot.left / (foot.last ? 0.3 : 0.15));
    const below = Math.max(0, plane.state.height.value + position.y - underfoot.floor);
    const mostDrop = MOST_DROP * length + below + Math.abs(sole.shape.hip.x * Math.sin(this.stepping.lean));
    let outSq = (goal.x - hip.x) ** 2 + (goal.z - hip.z) ** 2;
    foot.drawnIn.set(0, 0, 0);
    if (locks && !foot.planted && !foot.flying && !underfoot.chosen) {
      const height = hip.y - goal.y + underfoot.above * landing - 0.7 * mostDrop;
      const mostSq = Math.max(0.12 * reach * reach, reach * reach - height * height);
      const share =
        outSq > mostSq ? (1 - Math.sqrt(mostSq / outSq)) * Math.min(1, 2 * landing) * this.weight : 0;
      foot.drawnIn.x = (hip.x - goal.x) * share;
      foot.drawnIn.z = (hip.z - goal.z) * share;
      goal.add(foot.drawnIn);
      travel.toWorld(foot.drawnIn);
      outSq *= (1 - share) * (1 - share);
    }
    const short = hip.y - goal.y - Math.sqrt(Math.max((reach * reach) / 4, reach * reach - outSq));
    this.need = Math.min(mostDrop, (short + (foot.planted ? 0 : underfoot.above)) * landing);
  }

  solve(pose: Pose, foot: Foot['state']): void {
    this.leg.solve(pose);
    foot.short = this.leg.short;
    // Near the ground the toes lie along it, however far the heel is up.
    const { _x, _w } = this.sole.roll as unknown as QuaternionFields;
    const near =
      this.weight * Math.min(1, Math.max(0, 1 - foot.underfoot.above / (0.06 * this.sole.shape.length)));
    if (near === 0 || !this.locks) return;
    const half = Math.min(TOES / 2, Math.max(0, Math.atan(_x / _w)));
    pose.read(this.bones.toes, toes);
    toes._x += (-Math.sin(half) - toes._x) * near;
    toes._y *= 1 - near;
    toes._z *= 1 - near;
    toes._w += (Math.cos(half) - toes._w) * near;
    pose.write(this.bones.toes, toes.normalize());
  }

  private putTogether(): void {
    const { ankleGoal, footGoal } = this.leg;
    this.sole.write(ankleGoal, footGoal);
    // The print is on the sole; what is held still is the joint above it.
    ankleGoal.applyQuaternion(tilt).add(spot);
    footGoal.premultiply(tilt);
  }
}
