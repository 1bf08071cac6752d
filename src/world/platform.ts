import { Box3, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { wrapAngle } from '../math/angles.js';
import { PlatformState } from './collider.js';
import type { BakeFilter } from './collision-mesh.js';
import { bakeCollisionMesh, type CollisionMesh } from './collision-mesh.js';

const position = new Vector3();
const velocity = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();

/** Meshes that move as one, and turn only about the vertical. */
export class Platform {
  readonly state = new PlatformState();
  /** Its triangles about its own origin, turned as they were when it was added. */
  readonly solid: CollisionMesh | null;
  /** Metres from its origin to its furthest corner. */
  readonly reach: number;
  private readonly undoFirstRotation = new Quaternion();
  /** The world's revisions at which it last changed its velocity, and at which it did before that. */
  private readonly changedAt = { last: 0, before: 0 };
  /** Metres by which it last strayed from where its velocity led. */
  private strayed = 0;
  /** m/s: the faster of its speeds before and after that. */
  private fastest = 0;

  constructor(
    readonly object: Object3D,
    filter: BakeFilter['filter'],
  ) {
    object.updateWorldMatrix(true, false);
    object.matrixWorld.decompose(this.state.position, this.undoFirstRotation, scale);
    this.undoFirstRotation.invert();
    this.solid = bakeCollisionMesh(
      [object],
      { filter },
      new Matrix4().setPosition(this.state.position).invert(),
    );
    const { min, max } = this.solid?.bvh.getBoundingBox(new Box3()) ?? new Box3(new Vector3(), new Vector3());
    this.reach = min.negate().max(max).length();
  }

  /** Reads where the object has got to in `dt` seconds. True unless it has kept its velocity. */
  follow(dt: number): boolean {
    const { state, object } = this;
    object.updateWorldMatrix(true, false);
    object.matrixWorld.decompose(position, rotation, scale);
    rotation.multiply(this.undoFirstRotation);
    const turned = wrapAngle(2 * Math.atan2(rotation.y, rotation.w) - state.yaw);
    velocity.subVectors(position, state.position);
    const strayed = scale.copy(velocity).addScaledVector(state.velocity, -dt).length();
    const changed = Math.abs(turned - state.spin * dt) + strayed > 1e-9;
    const speedBefore = state.velocity.length();
    state.position.copy(position);
    state.yaw += turned;
    if (dt > 0) {
      state.velocity.copy(velocity).divideScalar(dt);
      state.spin = turned / dt;
    }
    if (changed) {
      this.strayed = strayed;
      this.fastest = Math.max(speedBefore, state.velocity.length());
    }
    return changed;
  }

  noteChange(revision: number): void {
    this.changedAt.before = this.changedAt.last;
    this.changedAt.last = revision;
  }

  /** Whether it has changed since a revision, and its old or its new course comes within some bounds in time. */
  changedWithin(bounds: Box3, revision: number, seconds: number): boolean {
    if (this.changedAt.last <= revision) return false;
    // Only its course before the last change is known.
    if (this.changedAt.before > revision) return true;
    return bounds.distanceToPoint(this.state.position) <= this.reach + this.strayed + this.fastest * seconds;
  }
}
