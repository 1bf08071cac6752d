import { Quaternion, Vector3 } from 'three';
import { turnBetween } from '../../math/quaternions.js';
import { smoothstep } from '../../math/smoothing.js';
import { HIPS } from '../../rig/bones.js';
import type { PelvisPath } from '../feet/pelvis-path.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';

/** The upward part of the hips' own up between which a body goes from being on its feet to being off them. */
const TIPPED = { from: 0.5, to: 0.15 };
const UP = new Vector3(0, 1, 0);

const hips = new Quaternion();
const tilt = new Quaternion();
const normal = new Vector3();

/** A clip can take the body off its feet, to roll, crawl or lie. The legs are then the clip's, and all of it lies along the slope. */
export class Lying implements PoseStage {
  readonly name = 'lying';

  constructor(private readonly path: PelvisPath) {}

  evaluate({ pose, contacts, posedShare }: PoseContext, { signals }: MotionFrame): void {
    contacts.lying = 0;
    if (posedShare === 0) return;
    const { x, z } = pose.read(HIPS, hips);
    const upright = 1 - 2 * (x * x + z * z);
    contacts.lying =
      smoothstep((TIPPED.from - upright) / (TIPPED.from - TIPPED.to)) * Math.min(1, 2 * posedShare);
    const { gradeX, gradeZ } = this.path.state;
    normal
      .set(-gradeX.value * contacts.lying, 1, -gradeZ.value * contacts.lying)
      .applyAxisAngle(UP, -signals.facing);
    turnBetween(UP, normal, tilt);
    pose.write(HIPS, hips.premultiply(tilt));
    pose.hips.applyQuaternion(tilt);
  }
}
