import { Quaternion, Vector3 } from 'three';
import { softExcess } from '../../math/smoothing.js';
import { boneIndex, SPINE } from '../../rig/bones.js';
import type { Proportions } from '../../rig/rig.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';

/** Metres kept between the top of the head and that of the capsule, and over which the ducking sets in. */
const HEADROOM = { gap: 0.01, onset: 0.03 };
/** The least share of its height that an avatar is asked to crouch to, whatever the capsule's. */
const DEEPEST = 0.6;
/** The share of the lacking height that the knees give. The back gives the rest. */
const KNEES = 0.8;
/** The share of their standing height below which the knees give no more. */
const LOWEST_HIPS = 0.45;
/** The cosine of the angle from upright beyond which the back bends no further. */
const FLATTEST = 0.6;
/** The share of the capsule's radius within which the head is kept, and the share over which that sets in. */
const REACH = { most: 0.8, onset: 0.1 };
/** The share of their standing height by which the hips may sit back for that, and the legs still reach. */
const FURTHEST_BACK = 0.3;

const HEAD = boneIndex('head');
const NECK = boneIndex('neck');
const LEFT = new Vector3(1, 0, 0);
const head = new Vector3();
const back = new Vector3();
const crown = new Vector3();
const turn = new Quaternion();

/**
 * Keeps a crouching head inside the capsule. No clip can do that alone: avatars differ in height, and a lean, a
 * landing or a gesture is laid over it. A blend set with no crouch of its own gets all of its crouch from this.
 */
export class Ducking implements PoseStage {
  readonly name = 'ducking';

  constructor(private readonly proportions: Proportions) {}

  evaluate(context: PoseContext, { limits }: MotionFrame): void {
    const { pose, contacts } = context;
    const share = context.crouch * (1 - contacts.lying);
    if (share === 0) return;
    const { hips, head: standing, crown: height } = this.proportions;
    const radius = (height - standing.y) / 2;
    context.locate(HEAD, head);
    crown.set(0, radius, 0).applyQuaternion(pose.orient(HEAD, turn)).add(head).y += radius;
    const ceiling = Math.max(limits.crouchHeight, DEEPEST * height) - HEADROOM.gap;
    // On the way down the crouch's own clips have yet to do their part.
    const lack =
      share * softExcess(crown.y - ceiling - (1 - share) * Math.max(0, height - ceiling), HEADROOM.onset);
    const own = context.gait.stanced ? lack : share * softExcess(crown.y - ceiling, HEADROOM.onset);
    const give = share * softExcess(pose.hips.y - LOWEST_HIPS * hips.y, HEADROOM.onset);
    const sink = Math.min(KNEES * own, give);
    if (own > 0) this.bend(context, own - sink);
    pose.hips.y -= sink;

    // An action reaches out of the capsule on purpose.
    context.locate(HEAD, head).y = 0;
    const out = softExcess(head.length() - REACH.most * limits.radius, REACH.onset * limits.radius);
    const shift = out - softExcess(out - FURTHEST_BACK * hips.y, HEADROOM.onset);
    pose.hips.addScaledVector(head.normalize(), -share * (1 - context.clipShare) * shift);
  }

  /** Bends the back until `head` is so many metres lower, and keeps the face level. */
  private bend(context: PoseContext, metres: number): void {
    back.subVectors(head, context.locate(SPINE, back));
    const length = Math.sqrt(back.y * back.y + back.z * back.z);
    const lowest = Math.min(back.y, FLATTEST * length);
    const angle = Math.acos(Math.max(lowest, back.y - metres) / length) - Math.acos(back.y / length);
    context.pose.turn(SPINE, turn.setFromAxisAngle(LEFT, angle));
    context.pose.turn(NECK, turn.invert());
  }
}
