import { Vector3 } from 'three';
import { createHit } from '../../world/collider.js';
import type { Body } from '../body.js';
import type { CollisionContext } from './context.js';
import { standOn } from './ground.js';
import { noteContact } from './slide.js';

/** A swimmer stands up at this share of the depth at which a wader floats. The gap stops any flicker. */
const WADE = 0.88;
/** Metres within which a swimmer's feet find the bottom. */
const FOOTING = 0.05;

const UP = new Vector3(0, 1, 0);
const hit = createHit();
const down = new Vector3();
const point = new Vector3();

/** Measures the depth after a tick that began at `from`, and goes into or out of the swim. */
export function crossWaterline(body: Body, from: Vector3, collision: CollisionContext): void {
  const { position, velocity, touchdown } = body;
  const { collider, floatDepth } = collision;
  const wet = collider.findWater(position, body.capsule, hit);
  const surface = hit.point.y;
  body.waterDepth = wet ? surface - position.y : 0;

  if (body.mode === 'swim') {
    if (!wet) {
      body.beginFlight();
    } else if (
      body.waterDepth < WADE * floatDepth &&
      collider.sweep(position, down.set(0, -FOOTING, 0), body.capsule, hit)
    ) {
      if (standOn(body, point.copy(position).addScaledVector(down, hit.fraction), hit, collision))
        body.mode = 'ground';
    }
    return;
  }
  if (!wet) return;
  if (body.mode === 'ground') {
    if (body.waterDepth > floatDepth) beginSwim(body);
    return;
  }
  // A leap out of the water is let go, and shallow water is fallen through to its bed.
  if (velocity.y > 0) return;
  down.set(0, body.waterDepth - WADE * floatDepth - FOOTING, 0);
  if (down.y < 0 && collider.sweep(position, down, body.capsule, hit) && hit.normal.y >= collision.minFloorY)
    return;
  const fraction = from.y > surface ? (from.y - surface) / (from.y - position.y) : 1;
  noteContact(touchdown, point.lerpVectors(from, position, fraction), velocity, UP);
  touchdown.fraction = fraction;
  body.surface = 'water';
  beginSwim(body);
}

export function beginSwim(body: Body): void {
  const { x, z } = body.velocity;
  if (x * x + z * z > 0.25) body.yaw = Math.atan2(x, z);
  body.mode = 'swim';
  body.coyoteTime = body.slideTime = body.leftoverTime = 0;
  body.platformVelocity.set(0, 0, 0);
}
