import { Box3, Vector3 } from 'three';
import { type Point, readPoint } from '../settings/arguments.js';
import { InputError, quote } from '../settings/input-error.js';
import { type Capsule, type Collider, createHit, FIXED } from './collider.js';
import type { Ladder } from './ladder.js';
import type { World, WorldHit, WorldOverlap } from './world.js';

/** Metres that a query with no limit reaches: well past the far side of the largest level. */
const UNLIMITED = 1e7;

const hit = createHit();
const from = new Vector3();
const motion = new Vector3();
const corner = new Vector3();

/** The world, as a move or a pose stage queries it. A direction may have any length. Each hit is a new object. */
export class WorldQueries {
  /** @internal Holds every place that has been queried since its owner last emptied it. */
  readonly bounds = new Box3();

  /** @internal */
  constructor(
    private readonly collider: Collider,
    private readonly world?: World,
  ) {}

  /** The first surface within `far` metres along a ray, or null. */
  raycast(origin: Point, direction: Point, far = Infinity): WorldHit | null {
    const length = this.readCast('raycast', origin, direction, far, 0);
    return this.collider.raycast(from, motion, hit)
      ? { distance: hit.fraction * length, ...contactOfHit() }
      : null;
  }

  /** The first surface that stops a capsule whose lowest point moves from `origin`. One that it only touches doesn't. */
  sweep(origin: Point, direction: Point, far: number, capsule: Capsule): WorldHit | null {
    const length = this.readCast('sweep', origin, direction, far, extentOf('sweep', capsule));
    return this.collider.sweep(from, motion, capsule, hit)
      ? { distance: hit.fraction * length, ...contactOfHit() }
      : null;
  }

  /** The surface that reaches deepest into a capsule whose lowest point is at `position`, or null. */
  overlap(position: Point, capsule: Capsule): WorldOverlap | null {
    this.include(readPoint('overlap: position', position, from), extentOf('overlap', capsule));
    return this.collider.overlap(from, capsule, hit) ? { depth: hit.depth, ...contactOfHit() } : null;
  }

  /** The height of the surface of any water that a capsule is in, or null. */
  waterLevel(position: Point, capsule: Capsule): number | null {
    this.include(readPoint('waterLevel: position', position, from), extentOf('waterLevel', capsule));
    return this.collider.findWater(from, capsule, hit) ? hit.point.y : null;
  }

  /** The nearest ladder, of those that come within some metres of a point. */
  ladderNear(position: Point, within: number): Ladder | null {
    this.include(readPoint('ladderNear: position', position, from), within);
    return this.world?.ladderNear?.(from, within, this.collider.ahead) ?? null;
  }

  /** Sets `from` and `motion`, and returns the motion's length. */
  private readCast(query: string, origin: Point, direction: Point, far: number, extent: number): number {
    readPoint(`${query}: origin`, origin, from);
    if (readPoint(`${query}: direction`, direction, motion).lengthSq() === 0)
      throw new InputError(`${query}: direction: expected one that isn't zero`);
    if (!(typeof far === 'number' && far >= 0))
      throw new InputError(`${query}: far: expected metres, 0 or more, got ${quote(far)}`);
    const length = Math.min(far, UNLIMITED);
    motion.setLength(length);
    this.include(from, extent);
    this.include(motion.clone().add(from), extent);
    return length;
  }

  private include(point: Vector3, extent: number): void {
    this.bounds.expandByPoint(corner.copy(point).addScalar(extent));
    this.bounds.expandByPoint(corner.copy(point).subScalar(extent));
  }
}

/** Metres from a capsule's lowest point within which all of it lies. */
function extentOf(query: string, capsule: Capsule): number {
  if (capsule?.radius > 0 && capsule.height >= 0 && capsule.radius + capsule.height < Infinity)
    return Math.max(capsule.height, 2 * capsule.radius);
  throw new InputError(`${query}: capsule: expected { radius, height } in metres, got ${quote(capsule)}`);
}

function contactOfHit(): Omit<WorldHit, 'distance'> {
  return {
    point: hit.point.clone(),
    normal: hit.normal.clone(),
    object: hit.owner?.objectOf(hit.part) ?? null,
    ...(hit.platform !== FIXED && { platform: hit.platform }),
  };
}
