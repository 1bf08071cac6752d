import { Vector3 } from 'three';
import { createHit, FIXED, Placement } from '../world/world.js';
import { land } from './air.js';
import type { Body } from './body.js';
import { isFlying } from './body.js';
import type { Rules } from './rules.js';
import { clip } from './slide.js';

const placement = new Placement();
const hit = createHit();
const offset = new Vector3();

/** Takes the body along with the platform under it, or out of the way of one that has come into it. */
export function ride(body: Body, rules: Rules): void {
  const { position, riding } = body;
  const { carry, collider, settings } = rules;
  carry.from.copy(position);
  carry.clear();
  if (!collider.moves) return;

  if (body.mode === 'ground' && collider.locate(body.platform, placement)) {
    carry.turn = placement.yaw - riding.yaw;
    carry.rotate(offset.subVectors(position, riding.position));
    position.addVectors(placement.position, offset);
    carry.rotate(body.velocity);
    carry.rotate(body.floor);
    body.yaw += carry.turn;
    body.supportY += position.y - carry.from.y;
    body.drift.set(offset.z, 0, -offset.x).multiplyScalar(placement.spin).add(placement.velocity);
    riding.copy(placement);
  } else if (body.mode === 'ground') {
    body.platform = FIXED;
    body.drift.set(0, 0, 0);
  }
  for (let push = 0; push < 4 && collider.overlap(position, settings, hit); push++) {
    const lifts = hit.normal.y >= rules.minFloorY;
    // Nothing is crushed: what comes down on a standing body passes through it, until it is low enough to stand on.
    if (lifts ? hit.point.y > position.y + settings.radius : body.mode === 'ground' && hit.normal.y < -0.5)
      break;
    if (lifts) position.y += hit.depth / hit.normal.y;
    else position.addScaledVector(hit.normal, hit.depth);
    if (!lifts) clip(body.velocity, hit.normal);
    else if (isFlying(body.mode)) land(body, hit, rules);
  }
  carry.to.copy(position);
}
