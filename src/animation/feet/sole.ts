import { Quaternion, Vector3 } from 'three';
import type { QuaternionFields } from '../../math/quaternions.js';
import type { LegShape } from '../../rig/rig.js';

const arm = new Vector3();
const flat = new Quaternion() as Quaternion & QuaternionFields;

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
  /** Metres that the foot reaches behind and ahead of the print, and from the ankle to the print and the ball. */
  readonly behind: number;
  readonly ahead: number;
  readonly mark: Vector3;
  readonly ball: Vector3;
  private readonly heel: Vector3;

  constructor(readonly shape: LegShape) {
    const { toe, heel, tip, ankleHeight } = shape;
    this.mark = new Vector3(toe?.x ?? 0, -ankleHeight, toe?.z ?? 0);
    this.heel = new Vector3(0, -ankleHeight, -heel);
    this.ball = toe?.clone() ?? new Vector3(0, -ankleHeight, 0.85 * tip);
    this.behind = this.mark.z + heel;
    this.ahead = Math.max(0, tip - this.mark.z);
  }

  /** Takes a foot apart. */
  read(ankle: Vector3, foot: Quaternion): void {
    // The axis across the foot tells its yaw even when the toes point straight down.
    arm.set(1, 0, 0).applyQuaternion(foot);
    this.yaw = Math.atan2(-arm.z, arm.x);
    this.flatten();
    this.roll.copy(flat).invert().multiply(foot);
    this.print.addVectors(ankle, this.fromAnkle());
  }

  /** Puts one together. */
  write(ankle: Vector3, foot: Quaternion): void {
    this.flatten();
    ankle.subVectors(this.print, this.fromAnkle());
    foot.multiplyQuaternions(flat, this.roll);
  }

  private flatten(): void {
    flat._y = Math.sin(this.yaw / 2);
    flat._w = Math.cos(this.yaw / 2);
  }

  private fromAnkle(): Vector3 {
    const { _x, _y, _z, _w } = this.roll as unknown as QuaternionFields;
    const pivot = _w * _x - _y * _z > 0 ? this.ball : this.heel;
    return arm.copy(pivot).applyQuaternion(this.roll).sub(pivot).add(this.mark).applyQuaternion(flat);
  }
}
