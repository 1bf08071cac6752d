import { Quaternion, Vector3 } from 'three';
import { turnBetween } from '../../math/quaternions.js';
import { HIPS } from '../../rig/bones.js';
import type { PelvisPath } from '../feet/pelvis-path.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';

const UP = new Vector3(0, 1, 0);

const hips = new Quaternion();
const tilt = new Quaternion();
const normal = new Vector3();

/** A body that a clip has taken off its feet, to roll, crawl or lie, lies along the slope. */
export class Lying implements PoseStage {
  readonly name = 'lying';

  constructor(private readonly path: PelvisPath) {}

  evaluate({ pose, contacts, traversal }: PoseContext, { signals }: MotionFrame): void {
    const share = contacts.lying * (1 - traversal.share);
    if (share === 0) return;
    const { gradeX, gradeZ } = this.path.state;
    normal.set(-gradeX.value * share, 1, -gradeZ.value * share).applyAxisAngle(UP, -signals.facing);
    turnBetween(UP, normal, tilt);
    pose.write(HIPS, pose.read(HIPS, hips).premultiply(tilt));
    pose.hips.applyQuaternion(tilt);
  }
}
