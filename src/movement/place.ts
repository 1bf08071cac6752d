import { Vector3 } from 'three';
import { createHit } from '../world/world.js';
import type { Body } from './body.js';
import { standOn } from './ground.js';
import type { Rules } from './rules.js';
import { beginSwim } from './waterline.js';

/** Metres above the ground at which a placed body still counts as standing. */
const STANDING = 0.002;

const hit = createHit();
const from = new Vector3();
const down = new Vector3();

/** Frees a body that has been put somewhere, and finds whether it stands, falls or swims. */
export function place(body: Body, rules: Rules): void {
  const { position } = body;
  const { collider, settings } = rules;
  pushOut(body, rules);
  down.set(0, -STANDING, 0);
  const rising = body.velocity.y > 0;
  const stands =
    !rising &&
    collider.sweep(position, down, settings, hit) &&
    standOn(body, from.copy(position).addScaledVector(down, hit.fraction), hit, rules);
  if (stands) body.velocity.y = 0;
  body.mode = stands ? 'ground' : 'air';
  body.apexY = position.y;
  body.coyote = body.sliding = body.owed = 0;
  body.touchdown.happened = body.wall.happened = false;
  body.drift.set(0, 0, 0);
  body.turning = 0;
  const wet = collider.findWater(position, settings, hit);
  body.depth = wet ? hit.point.y - position.y : 0;
  if (body.depth > rules.floatDepth * (stands ? 1 : 0.9)) beginSwim(body);
}

/** Moves the body out of whatever it overlaps: up out of ground, and away from the rest. */
export function pushOut({ position }: Body, rules: Rules): void {
  const { collider, settings } = rules;
  // Surfaces have no inside, so one that cuts through the body is taken for the ground.
  down.set(0, -Math.max(settings.height - settings.radius, settings.radius), 0);
  if (collider.raycast(from.subVectors(position, down), down, hit)) position.y = hit.point.y;
  for (let push = 0; push < 16 && collider.overlap(position, settings, hit); push++) {
    if (hit.normal.y >= rules.minFloorY) position.y += hit.depth / hit.normal.y;
    else position.addScaledVector(hit.normal, hit.depth);
  }
}
