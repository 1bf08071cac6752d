import { Vector3 } from 'three';
import type { History } from '../history/history.js';
import type { Body, Mode } from '../movement/body.js';
import type { CollisionContext } from '../movement/collision/context.js';
import { standOn } from '../movement/collision/ground.js';
import { createHit } from '../world/collider.js';

/** Metres above and below its position within which another controller's idea of the ground may lie. */
const ABOVE = 0.2;
const BELOW = 0.05;
/** m/s away from the ground, or onto it, at which a body is in the air however near it is. */
const LEAVING = 1;
/** m/s² downward from which a body may be falling. */
const FALLING = 3;

const hit = createHit();
const from = new Vector3();
const down = new Vector3(0, -ABOVE - BELOW, 0);

/** Whether the last samples fall as only a body in the air does: at one steady rate. */
export function falls(history: History): boolean {
  const { up } = history.back(0);
  return history.count > 3 && up < -FALLING && Math.abs(history.back(1).up - up) < -up * 0.1;
}

/** The mode of a watched body, by what is under it. It also sets the body's footing and depth. */
export function modeInWorld(body: Body, collision: CollisionContext): Mode {
  const { position, velocity } = body;
  const { collider, settings } = collision;
  collider.ahead = 0;
  body.waterDepth = collider.findWater(position, settings, hit) ? hit.point.y - position.y : 0;
  from.copy(position).y += ABOVE;
  const supported = collider.sweep(from, down, settings, hit) && standOn(body, position, hit, collision);
  if (!supported) return body.waterDepth > 0 ? 'swim' : 'air';
  const gap = (ABOVE + BELOW) * hit.fraction - ABOVE;
  const away = velocity.dot(body.floorNormal);
  return gap > 0.005 && (away > LEAVING || (away < -LEAVING && body.mode === 'air')) ? 'air' : 'ground';
}

/** The mode of a watched body, by how it falls. The history doesn't have its newest position yet. */
export function modeFromHistory({ mode, velocity }: Body, history: History): Mode {
  const faster = history.count > 0 && velocity.y < history.back(0).vy - 1e-3;
  return faster && (mode === 'air' || falls(history)) ? 'air' : 'ground';
}
