import { Vector3 } from 'three';
import { createHit, FIXED, PlatformState } from '../../world/collider.js';
import type { Body } from '../body.js';
import { isFlying } from '../body.js';
import { land } from './air.js';
import type { CollisionContext } from './context.js';
import { clip } from './slide.js';

const placement = new PlatformState();
const hit = createHit();
const offset = new Vector3();

/** Takes the body along with the platform under it, or out of the way of one that has come into it. */
export function ridePlatform(body: Body, collision: CollisionContext): void {
  const { position, platformState } = body;
  const { platformDelta, collider } = collision;
  platformDelta.from.copy(position);
  platformDelta.clear();
  if (!collider.moves) return;

  if ((body.mode === 'ground' || body.rides) && collider.locate(body.platform, placement)) {
    platformDelta.yaw = placement.yaw - platformState.yaw;
    platformDelta.rotate(offset.subVectors(position, platformState.position));
    position.addVectors(placement.position, offset);
    platformDelta.rotate(body.velocity);
    platformDelta.rotate(body.floorNormal);
    body.yaw += platformDelta.yaw;
    body.supportY += position.y - platformDelta.from.y;
    body.platformVelocity.set(offset.z, 0, -offset.x).multiplyScalar(placement.spin).add(placement.velocity);
    platformState.copy(placement);
  } else if (body.mode === 'ground') {
    body.platform = FIXED;
    body.platformVelocity.set(0, 0, 0);
  }
  for (let push = 0; push < 4 && collider.overlap(position, body.capsule, hit); push++) {
    const lifts = hit.normal.y >= collision.minFloorY;
    // Nothing is crushed: what comes down on a standing body passes through it, until it is low enough to stand on.
    if (
      lifts ? hit.point.y > position.y + body.capsule.radius : body.mode === 'ground' && hit.normal.y < -0.5
    )
      break;
    if (lifts) position.y += hit.depth / hit.normal.y;
    else position.addScaledVector(hit.normal, hit.depth);
    if (!lifts) clip(body.velocity, hit.normal);
    else if (isFlying(body.mode)) land(body, hit, collision);
  }
  platformDelta.to.copy(position);
}
