import { type Box3, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { QuaternionFields } from '../math/quaternions.js';
import { InputError } from '../settings/input-error.js';
import { BONES, HIPS, LEGS, type Nodes, PARENTS, TRUNK } from './bones.js';
import { Pose } from './pose.js';

/** A leg in the T-pose, in metres: each joint from the one above it. */
export interface LegShape {
  readonly hip: Vector3;
  readonly thigh: Vector3;
  readonly shin: Vector3;
  /** Thigh and shin together. */
  readonly length: number;
  /** Height of the ankle above the sole. */
  readonly ankleHeight: number;
  /** The toe joint from the ankle. Null on a rig without toes. */
  readonly toe: Vector3 | null;
  /** How far the sole reaches behind the ankle, and ahead of it. */
  readonly heel: number;
  readonly tip: number;
}

/** What the animation needs to know of a body, in the space of a `Pose`. */
export interface Build {
  readonly hips: Vector3;
  /** Height of the base of the neck. */
  readonly neck: number;
  /** The head joint. */
  readonly head: Vector3;
  /** For each bone of `TRUNK`, the way from its joint to the next one up. Zero where the avatar lacks the bone. */
  readonly trunk: readonly Vector3[];
  /** Left, then right. */
  readonly legs: readonly LegShape[];
}

interface Joint {
  readonly node: Object3D;
  readonly bone: number;
  /** Bones that the avatar lacks between this one and its parent. Their turns are made here instead. */
  readonly folded: readonly number[];
  /** The node's local rotation is `before × pose × after`. */
  readonly before: Quaternion;
  readonly after: Quaternion;
}

/** A person's sole behind and ahead of the ankle, in leg lengths. */
const HEEL = 0.07;
const TIP = 0.23;

const turn = new Quaternion();
const fold = new Quaternion();

/** Puts poses straight onto a skeleton's own nodes, whatever axes those have. */
export class Rig implements Build {
  readonly hips: Vector3;
  readonly neck: number;
  readonly head: Vector3;
  readonly trunk: readonly Vector3[];
  readonly legs: readonly LegShape[];
  private readonly joints: Joint[];
  private readonly toHipsParent: Matrix4;

  /** `nodes` are in a T-pose that stands on the world's origin and faces +Z. `soles` are the bounds of each foot's. */
  constructor(
    readonly nodes: Nodes,
    soles: readonly (Box3 | null)[] = [],
  ) {
    const at = (bone: number): Vector3 => (nodes[bone] as Object3D).getWorldPosition(new Vector3());
    this.hips = at(HIPS);
    this.neck = at(BONES.indexOf(nodes[BONES.indexOf('neck')] ? 'neck' : 'head')).y;
    this.head = at(BONES.indexOf('head'));
    this.trunk = TRUNK.map((bone, i) => {
      const next = TRUNK.slice(i + 1).find((other) => nodes[other]);
      return nodes[bone] ? (next === undefined ? this.head.clone() : at(next)).sub(at(bone)) : new Vector3();
    });
    this.legs = LEGS.map(({ upper, lower, foot, toes }, side) => {
      const thigh = at(lower).sub(at(upper));
      const shin = at(foot).sub(at(lower));
      if (!(thigh.y < 0 && shin.y < 0))
        throw new InputError(`${BONES[upper]} doesn't point down in the rest pose`);
      const length = thigh.length() + shin.length();
      const ankle = at(foot);
      const toe = nodes[toes] ? at(toes).sub(ankle) : null;
      const sole = soles[side];
      const heel = sole ? Math.max(0, ankle.z - sole.min.z) : HEEL * length;
      const tip = Math.max(toe?.z ?? 0, sole ? sole.max.z - ankle.z : TIP * length);
      return { hip: at(upper).sub(this.hips), thigh, shin, length, ankleHeight: ankle.y, toe, heel, tip };
    });
    this.toHipsParent = new Matrix4().copy(parentOf(nodes[HIPS] as Object3D).matrixWorld).invert();
    this.joints = nodes.flatMap((node, bone) => {
      if (!node) return [];
      const folded: number[] = [];
      for (let above = PARENTS[bone]; above >= 0 && !nodes[above]; above = PARENTS[above]) folded.push(above);
      const before = parentOf(node).getWorldQuaternion(new Quaternion()).normalize().invert();
      return { node, bone, folded, before, after: node.getWorldQuaternion(new Quaternion()).normalize() };
    });
  }

  /** Puts the skeleton in the T-pose. */
  stand(): void {
    const pose = new Pose();
    for (let i = 3; i < pose.rotations.length; i += 4) pose.rotations[i] = 1;
    pose.hips.copy(this.hips);
    this.apply(pose);
  }

  apply(pose: Pose): void {
    for (let i = 0; i < this.joints.length; i++) {
      const { node, bone, folded, before, after } = this.joints[i];
      pose.read(bone, turn);
      for (let k = 0; k < folded.length; k++) {
        turn.premultiply(pose.read(folded[k], fold));
      }
      const from = turn.premultiply(before).multiply(after) as unknown as QuaternionFields;
      const target = node.quaternion as unknown as QuaternionFields;
      target._x = from._x;
      target._y = from._y;
      target._z = from._z;
      target._w = from._w;
    }
    (this.nodes[HIPS] as Object3D).position.copy(pose.hips).applyMatrix4(this.toHipsParent);
  }
}

function parentOf(node: Object3D): Object3D {
  return node.parent as Object3D;
}
