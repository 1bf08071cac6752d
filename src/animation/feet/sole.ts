import { Quaternion, Vector3 } from 'three';

import type { LegShape } from '../../rig/rig.js';

/** The share of the way to its tip at which a foot without toes has its ball. */
const BALL = 0.85;

const arm = new Vector3();
const flat = new Quaternion();

/**
 * A foot as a print on the ground, and a roll and a lift over that print. The print stays where it is while the
 * foot rocks on its heel or rises on its ball, so it is what a lock holds still.
 */
export class Sole {
  /** x and z are where the toe joint (the ankle, without toes) would be if the foot lay flat. y is the lift. */
  readonly print = new Vector3();
  /** Radians to the left. */
  yaw = 0;
  /** The foot's rotation without its yaw. */
  readonly roll = new Quaternion();
  /** Metres that the foot reaches behind the print. */
  readonly behind: number;
  /** Metres that it reaches ahead of it. */
  readonly ahead: number;
  /** From the ankle to the print, with the foot flat. */
  readonly toPrint: Vector3;
  /** From the ankle to the ball. */
  readonly toBall: Vector3;
  private readonly toHeel: Vector3;

  constructor(readonly shape: LegShape) {
    const { toe, heel, tip, ankleHeight } = shape;
    this.toPrint = new Vector3(toe?.x ?? 0, -ankleHeight, toe?.z ?? 0);
    this.toHeel = new Vector3(0, -ankleHeight, -heel);
    this.toBall = toe?.clone() ?? new Vector3(0, -ankleHeight, BALL * tip);
    this.behind = this.toPrint.z + heel;
    this.ahead = Math.max(0, tip - this.toPrint.z);
  }

  /** Sets the print, the yaw and the roll from an ankle's position and a foot's rotation. */
  read(ankle: Vector3, foot: Quaternion): void {
    // The axis across the foot tells its yaw even when the toes point straight down.
    arm.set(1, 0, 0).applyQuaternion(foot);
    this.yaw = Math.atan2(-arm.z, arm.x);
    this.flatten();
    this.roll.copy(flat).invert().multiply(foot);
    this.print.addVectors(ankle, this.fromAnkle());
  }

  /** The reverse of `read`. */
  write(ankle: Vector3, foot: Quaternion): void {
    this.flatten();
    ankle.subVectors(this.print, this.fromAnkle());
    foot.multiplyQuaternions(flat, this.roll);
  }

  private flatten(): void {
    flat.y = Math.sin(this.yaw / 2);
    flat.w = Math.cos(this.yaw / 2);
  }

  private fromAnkle(): Vector3 {
    const { x, y, z, w } = this.roll;
    const pivot = w * x - y * z > 0 ? this.toBall : this.toHeel;
    return arm.copy(pivot).applyQuaternion(this.roll).sub(pivot).add(this.toPrint).applyQuaternion(flat);
  }
}
