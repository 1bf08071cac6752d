import { Quaternion, Vector3 } from 'three';
import { turnBetween } from '../../math/quaternions.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';
import { addClearance, createGivingWay, createRoomNeeded, giveWay, offsetOf } from '../stages/joint-room.js';
import { LEG_LIMBS } from '../stages/limb-ik.js';

/** Metres that a knee keeps from a surface. */
const GAP = 0.04;
const RESPONSE = { in: 0.025, out: 0.06, acceleration: 250 };
/** The most thighs' lengths that it gives way by. */
const FURTHEST = 0.8;
const UP = new Vector3(0, 1, 0);

const joint = createRoomNeeded([0, 0.05], GAP);
const [hip, thigh, eye, push, aside] = [0, 0, 0, 0, 0].map(() => new Vector3());
const turn = new Quaternion();

/** No real obstacle is the shape of a clip's. This swings a leg from its hip, so that the knee stays out of it. */
export class KneeClearance implements PoseStage {
  readonly name = 'knee clearance';
  readonly state = {
    /** For each knee, how far it is moved, and where the clip had it in the last step. */
    knees: LEG_LIMBS.map(() => ({ offset: createGivingWay(), last: new Vector3() })),
    /** Whether they were measured then. */
    measured: false,
  };

  evaluate(context: PoseContext, frame: MotionFrame): void {
    const { state } = this;
    const { facing } = frame.signals;
    const { airborne } = context.traversal;
    const minds = airborne > 0 && frame.settings.wallClearance;
    for (let side = 0; side < 2; side++) {
      const { offset, last } = state.knees[side];
      if (!minds && offsetOf(offset, push).lengthSq() === 0) continue;
      const { root, middle } = LEG_LIMBS[side];
      const { place, velocity } = joint;
      joint.eye = eye.copy(context.locate(root, hip)).applyAxisAngle(UP, facing);
      place.copy(context.locate(middle, thigh)).applyAxisAngle(UP, facing);
      velocity.subVectors(place, state.measured ? last : place).divideScalar(frame.dt);
      last.copy(place);
      thigh.sub(hip);
      push.set(0, 0, 0);
      if (minds) addClearance(joint, frame, push);
      giveWay(
        offset,
        push.clampLength(0, FURTHEST * thigh.length()).multiplyScalar(airborne),
        RESPONSE,
        frame,
      );
      offsetOf(offset, push).applyAxisAngle(UP, -facing);
      if (push.lengthSq() === 0) continue;
      // A thigh can't shorten, so it takes a push toward the hip by swinging out.
      aside.set(1 - 2 * side, 0, 0).applyQuaternion(context.pose.orient(root, turn));
      push.addScaledVector(aside, Math.max(0, -push.dot(thigh)) / thigh.length());
      context.pose.turn(root, turnBetween(thigh, push.add(thigh), turn));
    }
    state.measured = minds;
  }
}
