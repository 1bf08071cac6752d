import { Vector3 } from 'three';
import { createHit } from '../../world/collider.js';
import type { Body } from '../body.js';
import type { CollisionContext } from './context.js';
import { standOn } from './ground.js';
import { beginSwim } from './waterline.js';

/** Metres above the ground at which a placed body still counts as standing. */
const STANDING = 0.002;
const MAX_PUSHES = 16;

const hit = createHit();
const from = new Vector3();
const down = new Vector3();

/** Frees a body that has been put somewhere, and finds whether it stands, falls or swims. */
export function place(body: Body, collision: CollisionContext): void {
  const { position } = body;
  const { collider } = collision;
  pushOut(body, collision);
  down.set(0, -STANDING, 0);
  const rising = body.velocity.y > 0;
  const stands =
    !rising &&
    collider.sweep(position, down, body.capsule, hit) &&
    standOn(body, from.copy(position).addScaledVector(down, hit.fraction), hit, collision);
  if (stands) body.velocity.y = 0;
  body.mode = stands ? 'ground' : 'air';
  body.apexY = position.y;
  body.coyoteTime = body.slideTime = body.leftoverTime = 0;
  body.touchdown.happened = body.wall.happened = false;
  body.platformVelocity.set(0, 0, 0);
  body.turnRate = 0;
  const wet = collider.findWater(position, body.capsule, hit);
  body.waterDepth = wet ? hit.point.y - position.y : 0;
  if (body.waterDepth > collision.floatDepth * (stands ? 1 : 0.9)) beginSwim(body);
}

/** Moves the body out of whatever it overlaps: up out of ground, and away from the rest. */
export function pushOut(body: Body, collision: CollisionContext): void {
  const { position, capsule } = body;
  // Surfaces have no inside, so one that cuts through the body is taken for the ground.
  down.set(0, -Math.max(capsule.height - capsule.radius, capsule.radius), 0);
  if (collision.collider.raycast(from.subVectors(position, down), down, hit)) position.y = hit.point.y;
  depenetrate(body, collision);
}

/** Pushes the body off what reaches into it. False if it is still not clear. */
export function depenetrate({ position, capsule }: Body, { collider, minFloorY }: CollisionContext): boolean {
  for (let push = 0; push < MAX_PUSHES; push++) {
    if (!collider.overlap(position, capsule, hit)) return true;
    if (hit.normal.y >= minFloorY) position.y += hit.depth / hit.normal.y;
    else position.addScaledVector(hit.normal, hit.depth);
  }
  return false;
}
