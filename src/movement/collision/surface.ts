import { Vector3 } from 'three';
import type { Capsule } from '../../world/collider.js';
import { createHit, type Hit } from '../../world/collider.js';
import type { CollisionContext } from './context.js';

/** `floor` and `edge` carry the body. It slides down `steep`, and along `wall`, which takes in ceilings. */
export type SurfaceKind = 'floor' | 'edge' | 'steep' | 'wall';

/** A normal that points up by less than this (a slope of 87°) is a wall's. */
export const WALL_Y = 0.05;

const PROBE = 0.01;
const probe = createHit();
const from = new Vector3();
const motion = new Vector3();
const crease = new Vector3();

/** What the capsule at `position` has under it, given where it touches. */
export function classifySurface(
  position: Vector3,
  hit: Hit,
  capsule: Capsule,
  collision: CollisionContext,
): SurfaceKind {
  if (hit.normal.y >= collision.minFloorY) return 'floor';
  if (hit.normal.y < 1e-3) return 'wall';
  if (hasWalkableTop(hit, collision)) return 'edge';
  if (isWedged(position, hit.normal, capsule, collision)) return 'edge';
  return hit.normal.y < WALL_Y ? 'wall' : 'steep';
}

/** The round end of the capsule meets a step's edge at a steep angle, however flat the step is. */
function hasWalkableTop({ point, normal }: Hit, collision: CollisionContext): boolean {
  const inward = PROBE / Math.sqrt(normal.x * normal.x + normal.z * normal.z);
  const reach = PROBE * (1 + collision.maxGrade);
  from.set(point.x - normal.x * inward, point.y + reach, point.z - normal.z * inward);
  motion.set(0, -2 * reach, 0);
  return collision.collider.raycast(from, motion, probe) && probe.normal.y >= collision.minFloorY;
}

/** Between steep faces a body may have nowhere to slide to. It stands there, so that it can leave. */
function isWedged(
  position: Vector3,
  normal: Vector3,
  capsule: Capsule,
  collision: CollisionContext,
): boolean {
  motion.set(0, -PROBE, 0).addScaledVector(normal, PROBE * normal.y);
  if (!isBlocked(position, capsule, collision)) return false;
  crease.crossVectors(normal, probe.normal).normalize();
  if (1 - crease.y * crease.y >= collision.minFloorY * collision.minFloorY) return true;
  motion.copy(crease).multiplyScalar(crease.y > 0 ? -PROBE : PROBE);
  return isBlocked(position, capsule, collision);
}

function isBlocked(position: Vector3, capsule: Capsule, collision: CollisionContext): boolean {
  return collision.collider.sweep(position, motion, capsule, probe) && probe.fraction < 0.05;
}
