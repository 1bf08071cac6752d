import { areLevel, type BodyCollider } from '../../world/body-collider.js';
import type { Body } from '../body.js';
import type { CollisionContext } from './context.js';

/** m/s at which a body slips out of another. */
const SLIP = 2;

/** Adds to the tick's displacement a way out of any body that this one has dropped or been put into. */
export function separate(
  { position, yaw, capsule }: Body,
  bodies: BodyCollider,
  collision: CollisionContext,
): void {
  const { others } = bodies;
  for (let i = 0; i < others.length; i++) {
    const other = others[i];
    const x = position.x - other.position.x;
    const z = position.z - other.position.z;
    const distance = Math.sqrt(x * x + z * z);
    const depth = capsule.radius + other.capsule.radius - distance;
    if (depth < 1e-4 || !areLevel(position, capsule, other)) continue;
    bodies.touched = true;
    const push = Math.min(depth, SLIP * collision.dt);
    collision.displacement.x += push * (distance > 1e-9 ? x / distance : Math.cos(yaw));
    collision.displacement.z += push * (distance > 1e-9 ? z / distance : -Math.sin(yaw));
  }
}
