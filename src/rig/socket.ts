import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { boneIndex, type Nodes, SIDES } from './bones.js';
import { worldPositionOf } from './skeleton.js';

/** A place on a bone, from its joint and in the character's axes, in the T-pose. */
export interface Socket {
  /** Metres. */
  readonly position: Vector3;
  readonly rotation: Quaternion;
}

/** The share of the way from the wrist to the knuckles at which a grip lies, and of that way below the bones. */
const GRIP = { along: 0.85, below: 0.3 };
/** The way from the wrist to the knuckles on a rig with no fingers, as a share of the forearm. */
const KNUCKLES = 0.35;

/** The middle of each fist. Y runs along the grip to the thumb's side, as a blade does, and Z toward the knuckles. */
export function palmsOf(nodes: Nodes): Socket[] {
  return SIDES.map((side, i) => {
    const [elbow, wrist, finger] = ['LowerArm', 'Hand', 'MiddleProximal'].map(
      (part) => nodes[boneIndex(side + part)],
    );
    const from = worldPositionOf(wrist as Object3D);
    const length = finger
      ? worldPositionOf(finger).distanceTo(from)
      : KNUCKLES * worldPositionOf(elbow as Object3D).distanceTo(from);
    const [y, z] = [new Vector3(0, 0, 1), new Vector3(i === 0 ? 1 : -1, 0, 0)];
    return {
      position: new Vector3(z.x * GRIP.along * length, -GRIP.below * length, 0),
      rotation: new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(y.clone().cross(z), y, z)),
    };
  });
}
