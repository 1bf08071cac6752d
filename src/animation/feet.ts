import { Quaternion, Vector3 } from 'three';
import { turnBetween } from '../math/quaternions.js';
import { LEGS } from '../rig/bones.js';
import type { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import type { Cue } from './cue.js';
import { GroundPlane } from './ground-plane.js';
import { Leg, REACH } from './leg.js';

/** How far a foot reaches ahead of its ankle, in leg lengths. */
const FOOT = 0.26;

const UP = new Vector3(0, 1, 0);
const normal = new Vector3();
const tilt = new Quaternion();

/** Keeps the feet on the ground while leans and landings move the hips, and lays them on slopes. */
export class Feet {
  readonly ground = new GroundPlane();
  readonly state = {
    ground: this.ground.state,
    /** 1 on the ground, 0 in the air, where the legs go wherever the hips take them. */
    weight: 1,
    /** Radians that the body leans to its left. A lifted foot swings in the plane of the lean. */
    lean: 0,
    /** Metres ahead that are clear, or 0 if nothing is in the way. */
    room: 0,
  };
  private readonly legs: Leg[];

  constructor(build: Build) {
    this.legs = LEGS.map((bones, side) => new Leg(bones, build.legs[side]));
  }

  advance(cue: Cue): void {
    this.ground.advance(cue);
    // A landing bends the knees from its first moment, while the pose is still mostly the fall's.
    const { state } = this;
    state.weight = Math.min(
      1,
      Math.max(0, state.weight + cue.dt / (cue.signals.mode === 'ground' ? 0.02 : -0.1)),
    );
  }

  /** Notes where the feet are, before anything is laid over the pose. */
  mark(pose: Pose): void {
    for (let side = 0; side < 2; side++) {
      const leg = this.legs[side];
      leg.locate(pose);
      leg.ankleGoal.copy(leg.ankle);
      leg.footGoal.copy(leg.foot);
    }
  }

  place(pose: Pose, { signals: { facing } }: Cue): void {
    const { height, gradeX, gradeZ } = this.ground.state;
    const { weight, lean, room } = this.state;
    pose.hips.y += height.value;
    if (weight === 0) return;
    const gradeLeft = gradeX.value * Math.cos(facing) - gradeZ.value * Math.sin(facing);
    const gradeAhead = gradeX.value * Math.sin(facing) + gradeZ.value * Math.cos(facing);
    normal.x = -gradeLeft;
    normal.y = 1;
    normal.z = -gradeAhead;
    turnBetween(UP, normal, tilt);
    const stretch = Math.sqrt(1 + gradeLeft * gradeLeft + gradeAhead * gradeAhead);

    let drop = 0;
    for (let side = 0; side < 2; side++) {
      const leg = this.legs[side];
      const { ankleGoal: goal, shape } = leg;
      const lift = Math.max(0, goal.y - shape.ankleHeight);
      if (room > 0) goal.z = Math.min(goal.z, Math.max(0, room - FOOT * shape.length));
      goal.x += lift * Math.sin(lean);
      goal.y += height.value + gradeLeft * goal.x + gradeAhead * goal.z - lift * (1 - Math.cos(lean));
      goal.y += shape.ankleHeight * (stretch - 1);
      leg.footGoal.premultiply(tilt);
      leg.locate(pose);
      if (weight < 1) {
        goal.lerp(leg.ankle, 1 - weight);
        leg.footGoal.slerp(leg.foot, 1 - weight);
      }
      // The hips come down for a foot that is meant to be on the ground and can't reach it.
      const reachSq = Math.max((REACH * shape.length) ** 2, leg.ankle.distanceToSquared(leg.hip));
      const outSq = (goal.x - leg.hip.x) ** 2 + (goal.z - leg.hip.z) ** 2;
      const short = leg.hip.y - goal.y - Math.sqrt(Math.max(reachSq / 4, reachSq - outSq));
      drop = Math.max(drop, short * Math.max(0, 1 - lift / (0.15 * shape.length)));
    }
    pose.hips.y -= drop;
    this.legs[0].solve(pose);
    this.legs[1].solve(pose);
  }
}
