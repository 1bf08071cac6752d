import { Vector3 } from 'three';
import { advanceSpring, createSpring } from '../../math/smoothing.js';
import { GroundPathPoint } from '../../prediction/ground-path.js';
import { boneIndex, SIDES } from '../../rig/bones.js';
import { createHit } from '../../world/collider.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';

/** Each joint that is watched, the metres that it keeps from a surface, and whether that is only while it lies. */
const JOINTS = [
  { name: 'head', gap: 0.1, lying: false },
  { name: 'hips', gap: 0.07, lying: false },
  ...SIDES.flatMap((side) => [
    { name: `${side}LowerLeg`, gap: 0.02, lying: false },
    { name: `${side}Foot`, gap: 0.02, lying: true },
    { name: `${side}LowerArm`, gap: 0, lying: true },
    { name: `${side}Hand`, gap: 0, lying: true },
  ]),
].map((joint) => ({ ...joint, bone: boneIndex(joint.name) }));
/** Seconds along the path at which a joint is tried, so that the body has given way when it gets there. */
const TIMES = [0, 0.06, 0.12];
/** The share of those seconds for which the joint is taken to keep its own velocity. */
const SWING_SHARE = 0.6;
/** Seconds in which the body gives way, and comes back. */
const HALF_LIFE = { in: 0.04, out: 0.09 };
/** The most metres that it gives way by. */
const FURTHEST = 0.7;
/** The least upward part of the normal of ground, which only a lying body is lifted off. */
const GROUND_Y = 0.5;
const UP = new Vector3(0, 1, 0);

const hit = createHit();
const soon = new GroundPathPoint();
const [offset, push, joint, swing, from, way, reach] = [0, 0, 0, 0, 0, 0, 0].map(() => new Vector3());

/**
 * A clip on the whole body can reach far beyond the capsule, as a roll or a lunge does. This holds the body back from
 * what it would enter. It is two stages: this one moves it before the feet are planned, and `measure` reads the result.
 */
export class BodyClearance implements PoseStage {
  readonly name = 'body clearance';
  readonly state = {
    /** Metres that the body is moved by, along each of the world's axes. */
    offset: [0, 1, 2].map(() => createSpring(HALF_LIFE.in)),
    /** Where the clip had each joint in the last step, in the character's space. */
    joints: JOINTS.map(() => new Vector3()),
    /** Whether it was measured then. */
    measured: false,
  };
  readonly measure: PoseStage = {
    name: 'body clearance, measuring',
    evaluate: (context, frame) => this.findRoom(context, frame),
  };

  evaluate({ pose }: PoseContext, frame: MotionFrame): void {
    const [x, y, z] = this.state.offset;
    advanceSpring(x, frame);
    advanceSpring(y, frame);
    advanceSpring(z, frame);
    if (x.value === 0 && y.value === 0 && z.value === 0) return;
    pose.hips.add(offset.set(x.value, y.value, z.value).applyAxisAngle(UP, -frame.signals.facing));
  }

  private findRoom(context: PoseContext, frame: MotionFrame): void {
    const { state } = this;
    const { facing, mode } = frame.signals;
    const minds = context.posedShare > 0 && frame.settings.wallClearance && mode !== 'swim';
    if (!minds && !state.measured) return;
    offset.set(state.offset[0].value, state.offset[1].value, state.offset[2].value);
    push.set(0, 0, 0);
    for (let i = 0; minds && i < JOINTS.length; i++) {
      context.locate(JOINTS[i].bone, joint).applyAxisAngle(UP, facing).sub(offset);
      swing.subVectors(joint, state.measured ? state.joints[i] : joint).divideScalar(frame.dt);
      state.joints[i].copy(joint);
      if (!JOINTS[i].lying || context.contacts.lying > 0) this.clear(JOINTS[i].gap, context, frame);
    }
    state.measured = minds;
    push.clampLength(0, FURTHEST);
    for (let axis = 0; axis < 3; axis++) {
      const spring = state.offset[axis];
      spring.goal = push.getComponent(axis);
      spring.halfLife = Math.abs(spring.goal) > Math.abs(spring.value) ? HALF_LIFE.in : HALF_LIFE.out;
    }
  }

  /** Adds to `push` what `joint` still needs, by rays from the middle of the capsule, which is always clear. */
  private clear(gap: number, { contacts }: PoseContext, frame: MotionFrame): void {
    const height = frame.limits.crouchHeight / 2;
    for (let i = 0; i < TIMES.length; i++) {
      soon.time = TIMES[i];
      frame.predictGround(soon);
      from.copy(soon.position).y += soon.rise + height;
      // Only its way over the ground is carried on: a falling limb is about to be caught by the clip itself.
      way
        .copy(swing)
        .setY(0)
        .multiplyScalar(SWING_SHARE * TIMES[i])
        .add(joint)
        .add(push).y -= height;
      if (!frame.probe.raycast(from, reach.copy(way).setLength(way.length() + 2 * gap), hit)) continue;
      const depth = gap + hit.point.sub(from).sub(way).dot(hit.normal);
      if (depth > 0) push.addScaledVector(hit.normal, depth * (hit.normal.y > GROUND_Y ? contacts.lying : 1));
    }
  }
}
