import { Quaternion, Vector3 } from 'three';
import { wrapAngle } from '../../math/angles.js';
import { turnBetween } from '../../math/quaternions.js';
import { HALFWAY } from '../../math/smoothing.js';
import { HIPS, SPINE, TRUNK } from '../../rig/bones.js';
import type { Proportions } from '../../rig/rig.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';

/** m/s² that the hips and the head are held to, about the character's position. A sprint needs half of it. */
const MOST = { hips: 68, head: 76 };
/** Half-life, in seconds, with which they catch up. */
const CATCH_UP = 0.07;
/** The most metres that they fall behind by. */
const FURTHEST = 0.6;
/** Seconds of a step beyond which there is no velocity to keep. */
const LONGEST_STEP = 0.1;
/** How many times it is drawn toward one of those places and then the other. */
const PROJECTIONS = 6;

const turn = new Quaternion();
const own = new Quaternion();
const pelvis = new Quaternion();
const waist = new Vector3();
const head = new Vector3();
const span = new Vector3();
const coast = new Vector3();
const worldCoast = new Vector3();
const change = new Vector3();

/** A point with mass, in the character's space. It keeps to its goal exactly until that asks too much of it. */
class PointMass {
  readonly at = new Vector3();
  /** Where it was a step before. */
  readonly before = new Vector3();
  /** How far it is from its goal. */
  readonly lag = new Vector3();
  /** The same a step before. */
  readonly lagBefore = new Vector3();
  /** The m/s² that it is held to. */
  most = 0;
}

/**
 * Gives the hips and the head their mass. Leans, spins and changes of motion can all come in one moment, and add
 * up to a jolt that none of them has alone.
 */
export class AccelerationLimiter implements PoseStage {
  readonly name = 'acceleration limiter';
  readonly state = {
    hips: new PointMass(),
    head: new PointMass(),
    /** Radians. */
    facing: 0,
    /** Radians that the facing turned in this step. */
    turn: 0,
    /** The same in the step before. */
    turnBefore: 0,
    /** Seconds in this step. */
    dt: 0,
    /** Seconds in the step before. */
    dtBefore: 0,
  };

  constructor(private readonly proportions: Proportions) {}

  evaluate({ pose, impact }: PoseContext, frame: MotionFrame): void {
    const { state } = this;
    state.dtBefore = state.dt;
    state.dt = frame.dt;
    state.turnBefore = state.turn;
    state.turn = wrapAngle(frame.signals.facing - state.facing - frame.platformDelta.yaw);
    state.facing = frame.signals.facing;
    const smooths = frame.settings.inertialization && state.dtBefore > 0 && state.dtBefore < LONGEST_STEP;
    const { mode } = frame.signals;
    const holds = smooths && (mode === 'ground' || mode === 'air') && !impact;
    state.hips.most = holds ? MOST.hips : Infinity;
    state.head.most = holds ? MOST.head : Infinity;

    this.follow(state.hips, pose.hips);
    pose.hips.copy(state.hips.at);
    head.copy(pose.hips);
    for (let i = 0; i < TRUNK.length; i++) {
      if (i === 0) turn.copy(pose.read(HIPS, pelvis));
      else turn.multiply(pose.read(TRUNK[i], own));
      head.add(span.copy(this.proportions.trunk[i]).applyQuaternion(turn));
      if (i === 0) waist.copy(head);
    }
    this.follow(state.head, head);
    if (state.head.lag.lengthSq() < 1e-10) return;
    turnBetween(head.sub(waist), span.subVectors(state.head.at, waist), turn).multiply(pelvis);
    pose.write(SPINE, pose.read(SPINE, own).premultiply(turn).premultiply(pelvis.invert()));
  }

  private follow(mass: PointMass, goal: Vector3): void {
    const { dt, dtBefore, turn, turnBefore } = this.state;
    const { at, before, lag, lagBefore } = mass;
    const onward = dtBefore > 0 ? dt / dtBefore : 0;
    // Where it would coast to in the character's axes, and in the world's, which turn under those.
    coast.x = at.x + (at.x - before.x) * onward;
    coast.y = at.y + (at.y - before.y) * onward;
    coast.z = at.z + (at.z - before.z) * onward;
    const x = at.x + (at.x - before.x * Math.cos(turnBefore) + before.z * Math.sin(turnBefore)) * onward;
    const z = at.z + (at.z - before.z * Math.cos(turnBefore) - before.x * Math.sin(turnBefore)) * onward;
    worldCoast.x = x * Math.cos(turn) - z * Math.sin(turn);
    worldCoast.y = coast.y;
    worldCoast.z = z * Math.cos(turn) + x * Math.sin(turn);

    const kept = Math.exp((-HALFWAY * dt) / CATCH_UP);
    before.copy(at);
    at.x = goal.x + kept * (lag.x + (lag.x - kept * lagBefore.x) * Math.min(1, onward));
    at.y = goal.y + kept * (lag.y + (lag.y - kept * lagBefore.y) * Math.min(1, onward));
    at.z = goal.z + kept * (lag.z + (lag.z - kept * lagBefore.z) * Math.min(1, onward));
    const reach = mass.most * dt * dt;
    if (at.distanceToSquared(coast) > reach * reach || at.distanceToSquared(worldCoast) > reach * reach) {
      // A sudden spin can leave no place that suits both, and then the world's, which is what is seen, has the last word.
      const within = Math.max(reach, coast.distanceTo(worldCoast) - reach);
      for (let i = 0; i < PROJECTIONS; i++) {
        const centre = i % 2 === 0 ? coast : worldCoast;
        at.addVectors(centre, change.subVectors(at, centre).clampLength(0, i % 2 === 0 ? within : reach));
      }
      at.addVectors(goal, change.subVectors(at, goal).clampLength(0, FURTHEST));
    }
    lagBefore.copy(lag);
    lag.subVectors(at, goal);
  }
}
