import { Vector3 } from 'three';
import { createHit, type Hit } from '../world/world.js';
import type { Rules } from './rules.js';

/** `floor` and `edge` carry the body. It slides down `steep`, and along `wall`, which takes in ceilings. */
export type Footing = 'floor' | 'edge' | 'steep' | 'wall';

/** A normal that points up by less than this (a slope of 87°) is a wall's. */
export const WALL_Y = 0.05;

const PROBE = 0.01;
const probe = createHit();
const from = new Vector3();
const motion = new Vector3();
const crease = new Vector3();

/** What the capsule at `position` has under it, given where it touches. */
export function footingOf(position: Vector3, hit: Hit, rules: Rules): Footing {
  if (hit.normal.y >= rules.minFloorY) return 'floor';
  if (hit.normal.y < 1e-3) return 'wall';
  if (hasWalkableTop(hit, rules)) return 'edge';
  if (isWedged(position, hit.normal, rules)) return 'edge';
  return hit.normal.y < WALL_Y ? 'wall' : 'steep';
}

/** The round end of the capsule meets a step's edge at a steep angle, however flat the step is. */
function hasWalkableTop({ point, normal }: Hit, rules: Rules): boolean {
  const inward = PROBE / Math.sqrt(normal.x * normal.x + normal.z * normal.z);
  const reach = PROBE * (1 + rules.maxGrade);
  from.set(point.x - normal.x * inward, point.y + reach, point.z - normal.z * inward);
  motion.set(0, -2 * reach, 0);
  return rules.collider.raycast(from, motion, probe) && probe.normal.y >= rules.minFloorY;
}

/** Between steep faces a body may have nowhere to slide to. It stands there, so that it can leave. */
function isWedged(position: Vector3, normal: Vector3, rules: Rules): boolean {
  motion.set(0, -PROBE, 0).addScaledVector(normal, PROBE * normal.y);
  if (!isBlocked(position, rules)) return false;
  crease.crossVectors(normal, probe.normal).normalize();
  if (1 - crease.y * crease.y >= rules.minFloorY * rules.minFloorY) return true;
  motion.copy(crease).multiplyScalar(crease.y > 0 ? -PROBE : PROBE);
  return isBlocked(position, rules);
}

function isBlocked(position: Vector3, rules: Rules): boolean {
  return rules.collider.sweep(position, motion, rules.settings, probe) && probe.fraction < 0.05;
}
