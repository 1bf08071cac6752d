import { Quaternion, Vector3 } from 'three';
import { turnBetween } from '../../math/quaternions.js';
import { advanceSpring, createSpring } from '../../math/smoothing.js';
import { boneIndex, PARENTS, SIDES } from '../../rig/bones.js';
import { createHit } from '../../world/collider.js';
import { MIN_NORMAL_Y } from '../feet/foothold.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';

/** Seconds after a wall was last in sight or touch for which the limbs are watched. */
const ALERT = 0.7;
/** Metres kept between a joint and a surface. A braced hand is further off than this. */
const GAP = 0.035;
/** Seconds in which a limb gives way, and comes back. */
const HALF_LIFE = { in: 0.014, out: 0.06 };
/** The share of its way back by which a joint also sinks, so that a limb that points straight at a wall folds down. */
const SAG = 0.8;
/** The least share of the way to a new surface's normal that a push turns in a step. */
const LEAST_BEND = 0.1;

const UP = new Vector3(0, 1, 0);
/** Each bone that turns, with the joint that it carries; parents first. `foot` is the side of a leg. */
const SEGMENTS = SIDES.flatMap((side, foot) => [
  { bone: `${side}UpperArm`, joint: `${side}LowerArm`, foot: -1 },
  { bone: `${side}UpperArm`, joint: `${side}Hand`, foot: -1 },
  { bone: `${side}UpperLeg`, joint: `${side}LowerLeg`, foot },
  { bone: `${side}UpperLeg`, joint: `${side}Foot`, foot },
]).map(({ bone, joint, foot }) => ({ bone: boneIndex(bone), joint: boneIndex(joint), foot }));

const hit = createHit();
const [root, tip, from, way, wanted] = [0, 0, 0, 0, 0].map(() => new Vector3());
const [turn, parent, own] = [0, 0, 0].map(() => new Quaternion());

/** Limbs reach beyond the capsule. This swings an arm, or a leg that is off the ground, back from what it would enter. */
export class LimbClearance implements PoseStage {
  readonly name = 'limb clearance';
  readonly state = {
    /** Seconds for which it still watches. */
    alert: 0,
    /** For each segment: the metres that its joint is pushed by, and the way, in the world. */
    pushes: SEGMENTS.map(() => ({ depth: createSpring(HALF_LIFE.in), normal: new Vector3() })),
  };

  evaluate(context: PoseContext, frame: MotionFrame): void {
    const { state } = this;
    const { mode } = frame.signals;
    const upright = mode === 'ground' || mode === 'air';
    const near = upright && frame.settings.wallClearance && (frame.touchesWall || frame.nearWall() !== null);
    state.alert = near ? ALERT : Math.max(0, state.alert - frame.dt);
    for (let i = 0; i < SEGMENTS.length; i++) {
      const { depth } = state.pushes[i];
      if (state.alert === 0 && depth.value === 0) continue;
      context.locate(SEGMENTS[i].joint, tip);
      depth.goal = 0;
      if (state.alert > 0) this.trace(i, context, frame);
      depth.halfLife = depth.goal > depth.value ? HALF_LIFE.in : HALF_LIFE.out;
      advanceSpring(depth, frame);
      if (depth.value > 0) this.swingBack(i, context, frame);
    }
  }

  /** From the capsule's axis, which is always clear, out to the joint. */
  private trace(
    segment: number,
    { planted, hips, moveShare }: PoseContext,
    { signals, probe }: MotionFrame,
  ): void {
    const { foot } = SEGMENTS[segment];
    const { depth, normal } = this.state.pushes[segment];
    if (foot >= 0 && planted[foot]) return;
    from.copy(signals.position).y += Math.max(tip.y, hips.y / 2);
    way.copy(tip).applyAxisAngle(UP, signals.facing).add(signals.position).sub(from);
    wanted.addVectors(from, way);
    if (!probe.raycast(from, way.setLength(way.length() + 2 * GAP), hit)) return;
    // The ground is the feet's own affair.
    if (foot >= 0 && signals.mode === 'ground' && hit.normal.y > MIN_NORMAL_Y) return;
    depth.goal = Math.max(0, GAP + wanted.subVectors(hit.point, wanted).dot(hit.normal)) * (1 - moveShare);
    // A push that is under way bends to a new surface by as much as it has yet to grow.
    if (depth.goal > 0) normal.lerp(hit.normal, Math.max(LEAST_BEND, 1 - depth.value / depth.goal));
  }

  private swingBack(segment: number, context: PoseContext, { signals }: MotionFrame): void {
    const { bone } = SEGMENTS[segment];
    const { depth, normal } = this.state.pushes[segment];
    tip.sub(context.locate(bone, root));
    way.copy(normal).applyAxisAngle(UP, -signals.facing).normalize();
    // It keeps its length, so what it gives up along the normal it gains across it.
    const length = tip.length();
    const along = Math.min(length, tip.dot(way) + depth.value);
    wanted.copy(tip).y -= SAG * depth.value;
    wanted
      .addScaledVector(way, -wanted.dot(way))
      .setLength(Math.sqrt(Math.max(0, length * length - along * along)));
    turnBetween(tip, wanted.addScaledVector(way, along), turn);
    context.orient(PARENTS[bone], parent);
    context.pose.read(bone, own).premultiply(parent).premultiply(turn);
    context.pose.write(bone, own.premultiply(parent.invert()));
  }
}
