import { Vector3 } from 'three';
import { createHit, FIXED } from '../../world/collider.js';
import type { Body } from '../body.js';
import { moveFreely } from './air.js';
import type { CollisionContext } from './context.js';
import { moveOnGround, standOn } from './ground.js';
import { crossWaterline } from './waterline.js';

/** Metres more, so that with no step height a body that rests on the ground is still found to. */
const FOOTING = 0.02;

const from = new Vector3();
const down = new Vector3();
const hit = createHit();

/** Carries the step's displacement through the level, whichever move has set it. */
export function sweepBody(body: Body, collision: CollisionContext): void {
  from.copy(body.position);
  if (body.mode === 'ground') moveOnGround(body, collision);
  else moveFreely(body, collision);
  crossWaterline(body, from, collision);
}

/** For a body that a move has put in its place: notes the water that it is in, and what it stands on. Over a step's height up, it is in the air. */
export function followPlacement(body: Body, collision: CollisionContext): void {
  const { position, capsule } = body;
  const { collider } = collision;
  body.apexY = Math.max(body.apexY, position.y);
  const { platform, rides } = body;
  if (!rides) body.platformVelocity.set(0, 0, 0);
  down.y = -collision.settings.stepHeight - FOOTING;
  const stands = body.mode === 'ground' && collider.sweep(position, down, capsule, hit);
  if (!stands && body.mode === 'ground') body.beginFlight();
  if (!(stands && standOn(body, position, hit, collision))) body.platform = FIXED;
  if (rides) body.platform = collider.locate(platform, body.platformState) ? platform : FIXED;
  body.waterDepth = collider.findWater(position, capsule, hit) ? hit.point.y - position.y : 0;
}
