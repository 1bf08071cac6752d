import { Vector3 } from 'three';
import type { PlatformDelta } from '../../math/platform-delta.js';
import { type Capsule, createHit } from '../../world/collider.js';
import type { Body } from '../body.js';
import type { CollisionContext } from './context.js';
import { depenetrate } from './place.js';

const hit = createHit();
const from = new Vector3();
const up = new Vector3();
const shrunk = { radius: 0, height: 0 };

function spanOf({ radius, height }: Capsule): number {
  return Math.max(height, 2 * radius);
}

/**
 * Brings the capsule to a size. It shrinks at once, and grows only where there is room for all of it. A push
 * that makes that room is added to `delta`, since it is no part of the path.
 */
export function resizeCapsule(
  body: Body,
  size: Capsule,
  collision: CollisionContext,
  delta: PlatformDelta,
): void {
  const { capsule, position } = body;
  if (capsule.radius === size.radius && capsule.height === size.height) return;
  shrunk.radius = Math.min(capsule.radius, size.radius);
  shrunk.height = Math.min(capsule.height, size.height);
  body.setCapsule(shrunk);
  if (shrunk.radius === size.radius && shrunk.height === size.height) return;
  // An overlap can't tell a ceiling that cuts through the capsule from a floor, so the top is swept up instead.
  up.y = spanOf(size) - spanOf(shrunk);
  if (up.y > 0 && collision.collider.sweep(position, up, shrunk, hit)) return;
  from.copy(position);
  body.setCapsule(size);
  if (depenetrate(body, collision)) {
    body.supportY += position.y - from.y;
    delta.to.add(position).sub(from);
  } else {
    position.copy(from);
    body.setCapsule(shrunk);
  }
}
