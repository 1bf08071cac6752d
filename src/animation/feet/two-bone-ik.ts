import { Quaternion, Vector3 } from 'three';

import { turnBetween } from '../../math/quaternions.js';
import { HIPS, type LegBones } from '../../rig/bones.js';
import type { Pose } from '../../rig/pose.js';
import type { LegShape } from '../../rig/rig.js';

/** Beyond the first share of its length a leg eases toward the second, so that the knee never snaps straight. */
export const REACH = 0.985;
const STRAIGHTEST = 0.997;
/** A pose's own leg may be straighter than that, up to this share. */
const LOCKED = 0.9995;
/** The cosine of the knee's deepest bend. */
const DEEPEST_BEND = -0.95;

const pelvis = new Quaternion();
const upper = new Quaternion();
const lower = new Quaternion();
const turn = new Quaternion();
const aim = new Quaternion();
const hinge = new Quaternion();
const swivel = new Quaternion();
const shin = new Vector3();
const span = new Vector3();
const wanted = new Vector3();

/** Where a pose puts a leg, and the two-bone solve that puts its foot somewhere else. All in pose space. */
export class TwoBoneIk {
  readonly hip = new Vector3();
  readonly ankle = new Vector3();
  /** Where `solve` has put the knee. */
  readonly knee = new Vector3();
  readonly foot = new Quaternion();
  /** Where `solve` takes the ankle. */
  readonly ankleGoal = new Vector3();
  /** How it turns the foot. */
  readonly footGoal = new Quaternion();
  /** Radians that it turns the knee to the left. */
  swivel = 0;
  /** Metres by which the last solve fell short. */
  shortfall = 0;

  constructor(
    readonly bones: LegBones,
    readonly shape: LegShape,
  ) {}

  /** Sets `hip`, `ankle` and `foot` from a pose. */
  locate(pose: Pose): void {
    pose.read(this.bones.upper, upper).premultiply(pose.read(HIPS, pelvis));
    pose.read(this.bones.lower, lower);
    this.hip.copy(this.shape.hip).applyQuaternion(pelvis).add(pose.hips);
    shin.copy(this.shape.shin).applyQuaternion(lower);
    this.ankle.addVectors(this.shape.thigh, shin).applyQuaternion(upper).add(this.hip);
    pose.read(this.bones.foot, this.foot).premultiply(lower).premultiply(upper);
  }

  /** Turns the whole leg about its hip. */
  swing(pose: Pose, rotation: Quaternion): void {
    pose.read(this.bones.upper, upper).premultiply(pose.read(HIPS, pelvis)).premultiply(rotation);
    pose.write(this.bones.upper, upper.premultiply(pelvis.invert()));
    this.knee.sub(this.hip).applyQuaternion(rotation).add(this.hip);
    this.ankle.sub(this.hip).applyQuaternion(rotation).add(this.hip);
  }

  /** The knee turns only about its hinge and only the way knees do, so it can't flip. */
  solve(pose: Pose): void {
    this.locate(pose);
    const { thigh, length } = this.shape;
    wanted.subVectors(this.ankleGoal, this.hip);
    span.subVectors(this.ankle, this.hip);
    const distance = Math.sqrt(wanted.x * wanted.x + wanted.y * wanted.y + wanted.z * wanted.z);
    const posed = Math.sqrt(span.x * span.x + span.y * span.y + span.z * span.z);
    const easy = Math.max(REACH * length, Math.min(LOCKED * length, posed));
    const room = Math.max(1e-9, STRAIGHTEST * length - easy);
    const reach = distance > easy ? easy + room * (1 - Math.exp((easy - distance) / room)) : distance;
    this.shortfall = distance - reach;
    const across = thigh.x + shin.x;
    const thighSq = thigh.y * thigh.y + thigh.z * thigh.z;
    const shinSq = shin.y * shin.y + shin.z * shin.z;
    const cosine = (reach * reach - across * across - thighSq - shinSq) / (2 * Math.sqrt(thighSq * shinSq));
    const bent = Math.atan2(thigh.y * shin.z - thigh.z * shin.y, thigh.y * shin.y + thigh.z * shin.z);
    const half = (Math.acos(Math.min(1, Math.max(DEEPEST_BEND, cosine))) - bent) / 2;
    hinge.x = Math.sin(half);
    hinge.w = Math.cos(half);
    lower.premultiply(hinge);

    swivel.y = Math.sin(this.swivel / 2);
    swivel.w = Math.cos(this.swivel / 2);
    upper.premultiply(swivel);
    span.addVectors(thigh, shin.applyQuaternion(hinge)).applyQuaternion(upper);
    upper.premultiply(turnBetween(span, wanted, aim));
    pose.write(this.bones.foot, turn.multiplyQuaternions(upper, lower).invert().multiply(this.footGoal));
    pose.write(this.bones.lower, lower);
    this.knee.copy(thigh).applyQuaternion(upper).add(this.hip);
    this.ankle.copy(span).applyQuaternion(aim).add(this.hip);
    pose.write(this.bones.upper, upper.premultiply(pelvis.invert()));
  }
}
