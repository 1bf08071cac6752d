import { Vector3, type Vector3Like } from 'three';
import { DEGREE } from '../math/angles.js';
import { MOVEMENT } from '../movement/settings.js';
import { number, type Overrides, resolve, type Values } from '../settings/declare.js';
import { InputError } from '../settings/input-error.js';
import type { Collider } from '../world/collider.js';
import { createHit } from '../world/collider.js';
import type { World } from '../world/world.js';
import { colliderOf } from '../world/world-collider.js';
import { LANDING_HORIZON } from './landing.js';
import { createLanding, type Landing } from './signals.js';

const PARABOLA = {
  gravity: MOVEMENT.gravity,
  maxSlope: MOVEMENT.maxSlope,
  horizon: number(LANDING_HORIZON, 0, 600, 's', 'How far ahead to look.'),
};

export type ParabolaOptions = Overrides<Values<typeof PARABOLA>>;

/** Metres by which a straight ray may stray from the arc. */
const SAG = 0.005;

const colliders = new WeakMap<World, Collider>();
const hit = createHit();
const from = new Vector3();
const speed = new Vector3();
const chord = new Vector3();

/**
 * The first thing that a thrown point meets, by rays along its arc. It knows nothing of a body's width or
 * of air control, and reports a wall or a ceiling as a `steep` surface.
 */
export function raycastParabola(
  world: World,
  origin: Vector3Like,
  velocity: Vector3Like,
  options?: ParabolaOptions,
  target: Landing = createLanding(),
): Landing | null {
  const { gravity, maxSlope, horizon } = resolve(PARABOLA, options);
  if (!Number.isFinite(from.copy(origin).lengthSq() + speed.copy(velocity).lengthSq())) {
    throw new InputError('raycastParabola: the origin and the velocity must be finite');
  }
  const collider = colliders.get(world) ?? colliderOf(world);
  colliders.set(world, collider);

  // A throw from the very surface of the ground starts just clear of it.
  for (let time = velocity.y > 0 ? 1e-5 : 0; time < horizon; ) {
    const span = Math.min(Math.sqrt((8 * SAG) / gravity), horizon - time);
    from.copy(origin).addScaledVector(velocity, time).y -= (gravity * time * time) / 2;
    speed.copy(velocity).y -= gravity * time;
    chord.copy(speed).multiplyScalar(span).y -= (gravity * span * span) / 2;
    if (collider.raycast(from, chord, hit)) {
      // Where the arc itself crosses the plane that the ray found.
      const gap = hit.normal.dot(chord.subVectors(from, hit.point));
      const closing = -hit.normal.dot(speed);
      const arrival = Math.sqrt(Math.max(0, closing * closing + 2 * gravity * hit.normal.y * gap));
      const after = gap > 0 ? (2 * gap) / (closing + arrival) : 0;
      target.time = time + after;
      target.point.copy(from).addScaledVector(speed, after).y -= (gravity * after * after) / 2;
      target.normal.copy(hit.normal);
      target.surface = hit.normal.y >= Math.cos(maxSlope * DEGREE) - 1e-5 ? 'ground' : 'steep';
      const rising = Math.min(target.time, Math.max(0, velocity.y / gravity));
      target.fallen = origin.y + (velocity.y - (gravity * rising) / 2) * rising - target.point.y;
      target.speed = arrival;
      return target;
    }
    time += span;
  }
  return null;
}
