import { Quaternion, Vector3 } from 'three';
import { turnBetween } from '../../math/quaternions.js';
import { softExcess } from '../../math/smoothing.js';
import { boneIndex, HIPS } from '../../rig/bones.js';
import type { PelvisPath } from '../feet/pelvis-path.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';

const UP = new Vector3(0, 1, 0);

/** The joints that it may rest on. */
const RESTS = ['hips', 'head', 'leftLowerArm', 'rightLowerArm'].map(boneIndex);
/** Metres that they keep above the floor, and over which that sets in. */
const FLOOR = { gap: 0.02, onset: 0.04 };

const joint = new Vector3();
const hips = new Quaternion();
const tilt = new Quaternion();
const normal = new Vector3();

/**
 * A body that a clip has taken off its feet, to roll, crawl or lie, lies along the slope. It is lifted onto the floor
 * first: retargeting scales the hips' height by the legs, which is too low for a long trunk or a large head.
 */
export class Lying implements PoseStage {
  readonly name = 'lying';

  constructor(private readonly path: PelvisPath) {}

  evaluate(context: PoseContext, { signals }: MotionFrame): void {
    const { pose, contacts, traversal } = context;
    const share = contacts.lying * (1 - traversal.share);
    if (share === 0) return;
    let lift = 0;
    for (const bone of RESTS)
      lift += softExcess(FLOOR.gap - context.locate(bone, joint).y - lift, FLOOR.onset);
    pose.hips.y += share * lift;
    const { gradeX, gradeZ } = this.path.state;
    normal.set(-gradeX.value * share, 1, -gradeZ.value * share).applyAxisAngle(UP, -signals.facing);
    turnBetween(UP, normal, tilt);
    pose.write(HIPS, pose.read(HIPS, hips).premultiply(tilt));
    pose.hips.applyQuaternion(tilt);
  }
}
