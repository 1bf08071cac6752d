import { Box3, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { wrapAngle } from '../math/angles.js';
import { bakeSolid, type Solid } from './solid.js';
import { Placement } from './world.js';

const position = new Vector3();
const velocity = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();

/** Meshes that move as one, and turn only about the vertical. */
export class Platform {
  readonly placement = new Placement();
  /** Its triangles about its own origin, turned as they were when it was added. */
  readonly solid: Solid | null;
  /** Metres from its origin to its furthest corner. */
  readonly reach: number;
  private readonly undoFirstRotation = new Quaternion();

  constructor(readonly object: Object3D) {
    object.updateWorldMatrix(true, false);
    object.matrixWorld.decompose(this.placement.position, this.undoFirstRotation, scale);
    this.undoFirstRotation.invert();
    this.solid = bakeSolid([object], new Matrix4().setPosition(this.placement.position).invert());
    const { min, max } = this.solid?.bvh.getBoundingBox(new Box3()) ?? new Box3(new Vector3(), new Vector3());
    this.reach = min.negate().max(max).length();
  }

  /** Reads where the object has got to in `dt` seconds. True unless it has kept its velocity. */
  follow(dt: number): boolean {
    const { placement, object } = this;
    object.updateWorldMatrix(true, false);
    object.matrixWorld.decompose(position, rotation, scale);
    rotation.multiply(this.undoFirstRotation);
    const turned = wrapAngle(2 * Math.atan2(rotation.y, rotation.w) - placement.yaw);
    velocity.subVectors(position, placement.position);
    const surprise =
      Math.abs(turned - placement.spin * dt) +
      scale.copy(velocity).addScaledVector(placement.velocity, -dt).length();
    placement.position.copy(position);
    placement.yaw += turned;
    if (dt > 0) {
      placement.velocity.copy(velocity).divideScalar(dt);
      placement.spin = turned / dt;
    }
    return surprise > 1e-9;
  }
}
