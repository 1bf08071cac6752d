import type { Vector3, Vector3Like } from 'three';
import type { CollisionQueries, MoveResult } from '../movement/controller-mover.js';
import type { OptionNames } from '../settings/options.js';
import { warnOfUnknownOptions } from '../settings/options.js';
import type { Hit } from '../world/collider.js';

/** Rapier's `ShapeType`s whose radius adds to their height: the ball and the capsule. */
const DOMED = [0, 2];

interface RapierShape {
  readonly type: number;
  readonly halfExtents?: Vector3Like;
  readonly halfHeight?: number;
  readonly radius?: number;
  readonly borderRadius?: number;
}

/** Metres from the centre of an upright shape to its bottom, in the single precision that Rapier holds it in. */
function depthOf({ type, halfExtents, halfHeight = 0, radius = 0, borderRadius = 0 }: RapierShape): number {
  const parts = [halfExtents?.y ?? halfHeight, DOMED.includes(type) ? radius : 0, borderRadius];
  return parts.reduce((sum, part) => sum + Math.fround(part), 0);
}

// Only what is called is typed here, so any build of Rapier 3D fits and none is a dependency.

interface RapierCollider {
  readonly handle: number;
  readonly shape: unknown;
  parent(): { readonly handle: number } | null;
  rotation(): { x: number; y: number; z: number; w: number };
  setTranslation(position: Vector3Like): void;
}

interface RapierController {
  offset(): number;
  slideEnabled(): boolean;
  setSlideEnabled(enabled: boolean): void;
  normalNudgeFactor(): number;
  setNormalNudgeFactor(factor: number): void;
  maxSlopeClimbAngle(): number;
  setMaxSlopeClimbAngle(angle: number): void;
  minSlopeSlideAngle(): number;
  setMinSlopeSlideAngle(angle: number): void;
  autostepEnabled(): boolean;
  autostepMaxHeight(): number | null;
  autostepMinWidth(): number | null;
  autostepIncludesDynamicBodies(): boolean | null;
  enableAutostep(height: number, width: number, dynamic: boolean): void;
  snapToGroundDistance(): number | null;
  enableSnapToGround(distance: number): void;
  computeColliderMovement(
    collider: unknown,
    motion: Vector3Like,
    flags?: number,
    groups?: number,
    filter?: (other: RapierCollider) => boolean,
  ): void;
  computedMovement(): Vector3Like;
  computedGrounded(): boolean;
  numComputedCollisions(): number;
  computedCollision(i: number): { normal1: Vector3Like } | null;
}

interface RapierWorld {
  createCharacterController(offset: number): RapierController;
  removeCharacterController(controller: unknown): void;
  createCollider(description: unknown): RapierCollider;
  removeCollider(collider: unknown, wake: boolean): void;
  castRayAndGetNormal(
    ray: unknown,
    length: number,
    solid: boolean,
    flags?: number,
    groups?: number,
    exclude?: unknown,
    excludeBody?: unknown,
    filter?: (other: RapierCollider) => boolean,
  ): { timeOfImpact: number; normal: Vector3Like } | null;
}

interface RapierColliderDesc {
  setSensor(sensor: boolean): RapierColliderDesc;
  setEnabled(enabled: boolean): RapierColliderDesc;
  setRotation(rotation: ReturnType<RapierCollider['rotation']>): RapierColliderDesc;
}

export interface RapierOptions {
  /** The module itself, as `import RAPIER from '@dimforge/rapier3d-compat'` gives it. */
  rapier: {
    ColliderDesc: new (shape: never) => RapierColliderDesc;
    Ray: new (origin: Vector3Like, direction: Vector3Like) => unknown;
    QueryFilterFlags: { EXCLUDE_SENSORS: number };
  };
  world: RapierWorld;
  /** Your character controller, set up. It is never changed. */
  controller: RapierController;
  /** The capsule that it moves, which is never changed either. */
  collider: RapierCollider;
  /** What you pass to `computeColliderMovement`. The default leaves out sensors. */
  filterFlags?: number;
  filterGroups?: number;
  filterPredicate?(collider: RapierCollider): boolean;
}

const RAPIER_OPTIONS: OptionNames<RapierOptions> = {
  rapier: true,
  world: true,
  controller: true,
  collider: true,
  filterFlags: true,
  filterGroups: true,
  filterPredicate: true,
};

/** Runs a twin of a Rapier character controller, so that predictions meet the level exactly as the game will. */
export class RapierCollision implements CollisionQueries {
  /** Metres from the point between the soles up to the collider's centre. */
  readonly centreHeight: number;
  private readonly twin: RapierController;
  private readonly ghost: RapierCollider;
  private readonly flags: number;
  private readonly body: number | undefined;
  private readonly centre = { x: 0, y: 0, z: 0 };

  constructor(private readonly options: RapierOptions) {
    warnOfUnknownOptions('RapierCollision', options, RAPIER_OPTIONS);
    const { rapier, world, controller, collider } = options;
    this.flags = options.filterFlags ?? rapier.QueryFilterFlags.EXCLUDE_SENSORS;
    this.body = collider.parent()?.handle;
    this.centreHeight = depthOf(collider.shape as RapierShape) + controller.offset();
    // Disabled, so that nothing in the game ever meets it.
    const description = new rapier.ColliderDesc(collider.shape as never).setRotation(collider.rotation());
    this.ghost = world.createCollider(description.setSensor(true).setEnabled(false));

    const twin = world.createCharacterController(controller.offset());
    twin.setSlideEnabled(controller.slideEnabled());
    twin.setNormalNudgeFactor(controller.normalNudgeFactor());
    twin.setMaxSlopeClimbAngle(controller.maxSlopeClimbAngle());
    twin.setMinSlopeSlideAngle(controller.minSlopeSlideAngle());
    twin.enableSnapToGround(controller.snapToGroundDistance() ?? 0);
    if (controller.autostepEnabled()) {
      const dynamic = controller.autostepIncludesDynamicBodies() ?? false;
      twin.enableAutostep(controller.autostepMaxHeight() ?? 0, controller.autostepMinWidth() ?? 0, dynamic);
    }
    this.twin = twin;
  }

  move(position: Vector3, motion: Vector3, result: MoveResult): void {
    const { twin, centre } = this;
    centre.x = position.x;
    centre.y = position.y + this.centreHeight;
    centre.z = position.z;
    this.ghost.setTranslation(centre);
    twin.computeColliderMovement(this.ghost, motion, this.flags, this.options.filterGroups, this.isOther);
    const moved = twin.computedMovement();
    // Rapier holds positions in single precision, and its controller can answer differently to the last bit.
    position.x = Math.fround(Math.fround(centre.x) + moved.x);
    position.y = Math.fround(Math.fround(centre.y) + moved.y) - this.centreHeight;
    position.z = Math.fround(Math.fround(centre.z) + moved.z);
    result.grounded = twin.computedGrounded();
    // A step is met like a wall, but is then climbed without loss.
    const hindered = Math.hypot(motion.x - moved.x, motion.z - moved.z) > 1e-3;
    for (let i = 0; i < twin.numComputedCollisions(); i++) {
      const normal = twin.computedCollision(i)?.normal1;
      if (!normal) continue;
      if (normal.y >= Math.cos(twin.maxSlopeClimbAngle()) && normal.y > 0.1) result.floor.copy(normal);
      else if (hindered && normal.y > -0.5) result.wall.copy(normal);
    }
  }

  raycast(from: Vector3, motion: Vector3, hit: Pick<Hit, 'point' | 'normal'>): boolean {
    const { rapier, world, filterGroups } = this.options;
    const ray = new rapier.Ray(from, motion);
    const found = world.castRayAndGetNormal(
      ray,
      1,
      true,
      this.flags,
      filterGroups,
      undefined,
      undefined,
      this.isOther,
    );
    if (!found) return false;
    hit.point.copy(from).addScaledVector(motion, found.timeOfImpact);
    hit.normal.copy(found.normal);
    return true;
  }

  /** Takes the twin out of the Rapier world. */
  dispose(): void {
    this.options.world.removeCharacterController(this.twin);
    this.options.world.removeCollider(this.ghost, false);
  }

  private readonly isOther = (other: RapierCollider): boolean =>
    other.handle !== this.options.collider.handle &&
    other.handle !== this.ghost.handle &&
    // Rapier's controller passes through every collider of the character's own body.
    (this.body === undefined || other.parent()?.handle !== this.body) &&
    (this.options.filterPredicate?.(other) ?? true);
}
