import { Vector3 } from 'three';
import { wrapAngle } from '../../math/angles.js';
import { advanceSpring, createSpring } from '../../math/smoothing.js';
import { LEGS } from '../../rig/bones.js';
import type { Pose } from '../../rig/pose.js';
import type { Build } from '../../rig/rig.js';
import type { Cue } from '../cue.js';
import { twistPelvis } from '../twist.js';
import { Foot } from './foot.js';
import { GroundPlane } from './ground-plane.js';
import { Limb } from './limb.js';
import type { Print } from './prints.js';
import { Stepping } from './stance.js';
import { Travel } from './travel.js';

/** The share of the feet's turn from the facing that a standing pelvis keeps. */
const PELVIS_LAG = 0.7;
/** Leg lengths that the hips come down for the slowest steps. */
const GIVE = 0.018;

/** Locks the feet, lays them on the ground, and brings the pelvis within their reach. Any motion can drive it. */
export class Feet {
  /** The motion fills this in before each `mark`. */
  readonly stepping = new Stepping();
  readonly feet: readonly Foot[];
  readonly state;
  private readonly plane = new GroundPlane();
  private readonly travel = new Travel();
  private readonly limbs: readonly Limb[];

  /** `homes` are where the feet are when it stands. */
  constructor(build: Build, homes: readonly Print[]) {
    this.limbs = LEGS.map(
      (bones, side) => new Limb(bones, build.legs[side], this.stepping, this.travel, this.plane),
    );
    this.feet = homes.map(
      ({ at, yaw }, side) =>
        new Foot(
          this.limbs[side].sole,
          new Vector3(at.x, yaw, at.z),
          this.stepping.stances[side],
          this.stepping,
          this.travel,
          this.plane,
        ),
    );
    this.state = {
      plane: this.plane.state,
      feet: this.feet.map((foot) => foot.state),
      limbs: this.limbs.map((limb) => limb.state),
      fresh: true,
      /** 1 on the ground, 0 in the air, where the legs go wherever the hips take them. */
      weight: 1,
      /** Metres that the hips are lowered by, and radians that they are turned by. */
      drop: createSpring(0.03),
      twist: createSpring(0.04),
    };
  }

  /** Notes where the motion has the feet, before anything is laid over the pose, and steps them. */
  mark(pose: Pose, cue: Cue): void {
    const { state, feet, limbs, stepping } = this;
    this.plane.advance(cue);
    this.travel.read(cue);
    // A landing bends the knees from its first moment, while the pose is still mostly the fall's.
    const change = cue.dt / (cue.signals.mode === 'ground' ? 0.02 : -0.1);
    state.weight = Math.min(1 - stepping.afloat, Math.max(0, state.weight + change));
    for (let side = 0; side < 2; side++) {
      limbs[side].read(pose, cue);
      if (stepping.posed) {
        stepping.stances[side].down = limbs[side].sole.print.y < 0.03 * limbs[side].sole.shape.length;
        stepping.stances[side].until = stepping.stances[side].down ? 0 : 0.08;
        stepping.stances[side].lead = 0;
      }
    }
    // The foot that is further from its place goes first, and the other waits for it.
    const first = feet[0].state.unease >= feet[1].state.unease ? 0 : 1;
    feet[first].decide(feet[1 - first].state);
    feet[1 - first].decide(feet[first].state);
    feet[0].follow(cue, state.fresh);
    feet[1].follow(cue, state.fresh);
    state.fresh = false;
  }

  /** Brings the pelvis within reach of the feet. */
  lower(pose: Pose, cue: Cue): void {
    const { feet, limbs, plane } = this;
    const { drop, twist, weight } = this.state;
    const locks = cue.settings.footLocking && weight > 0;
    twist.goal = drop.goal = 0;
    for (let side = 0; side < 2 && locks && this.travel.standing; side++) {
      const { spot, animated } = feet[side].state;
      twist.goal += (PELVIS_LAG * wrapAngle(spot.value.y - animated.y)) / 2;
    }
    advanceSpring(twist, cue);
    twistPelvis(pose, twist);
    pose.hips.y += plane.state.height.value;

    for (let side = 0; side < 2 && weight > 0; side++) {
      const limb = limbs[side];
      limb.aim(pose, feet[side].state, cue, this.state);
      drop.goal = Math.max(drop.goal, limb.need);
    }
    // A knee that starts a step from nearly straight would jerk, so both give a little first.
    const stepping = !feet[0].state.planted || !feet[1].state.planted || this.travel.speed > 0;
    if (locks && stepping)
      drop.goal = Math.max(drop.goal, GIVE * limbs[0].sole.shape.length * Math.max(0, 1 - this.travel.speed));
    // Standing with both feet on a stair above the plane, it rises to them.
    if (locks && this.travel.standing) {
      const { position } = cue.signals;
      let lowest = Infinity;
      for (let side = 0; side < 2; side++) {
        const { spot, underfoot } = feet[side].state;
        const { x, z } = underfoot.ground.value;
        lowest = Math.min(
          lowest,
          underfoot.floor + x * (position.x - spot.value.x) + z * (position.z - spot.value.z),
        );
      }
      drop.goal -= Math.max(0, lowest - plane.heightAt(position));
    }
    drop.halfLife = drop.goal > drop.value ? 0.03 : 0.06;
    advanceSpring(drop, cue);
    pose.hips.y -= drop.value + plane.state.height.value;
  }

  /** Puts the body on the ground plane, and the feet in their places. */
  place(pose: Pose): void {
    const { feet, limbs } = this;
    const { weight } = this.state;
    pose.hips.y += this.plane.state.height.value;
    for (let side = 0; side < 2 && weight > 0; side++) limbs[side].solve(pose, feet[side].state);
  }
}
