// Each behaviour writes the velocity that it wishes for into `wish`, and returns it. `steer` mixes wishes.
import type { Vector3, Vector3Like } from 'three';

/** Something that moves, in metres and m/s. */
export interface Moving {
  readonly position: Vector3Like;
  readonly velocity: Vector3Like;
}

export interface Agent extends Moving {
  readonly velocity: Vector3;
  /** m/s. */
  readonly maxSpeed: number;
  /** The most force for each kilogram, in m/s². */
  readonly maxForce: number;
}

/** Seconds beyond which another's path isn't carried on. */
const MAX_LEAD = 2;
/** The share of its force with which an agent plans to brake. The rest makes up for the length of a frame. */
const BRAKES = 0.8;

/** Straight at a point, at full speed. */
export function seek(agent: Agent, target: Vector3Like, wish: Vector3): Vector3 {
  return wish.subVectors(target, agent.position).setLength(agent.maxSpeed);
}

/** Straight away from a point, at full speed. From right on it, toward +X. */
export function flee(agent: Agent, threat: Vector3Like, wish: Vector3): Vector3 {
  if (wish.subVectors(agent.position, threat).lengthSq() === 0) wish.x = 1;
  return wish.setLength(agent.maxSpeed);
}

/** At a point, with a speed that falls linearly inside the radius, and sooner if the brakes need that. */
export function arrive(agent: Agent, target: Vector3Like, slowingRadius: number, wish: Vector3): Vector3 {
  const distance = wish.subVectors(target, agent.position).length();
  const brakes = BRAKES * agent.maxForce;
  const gain = agent.maxSpeed / Math.max(slowingRadius, 1e-9);
  // Further out than this, the linear law would ask for harder braking than the agent has.
  const knee = brakes / (gain * gain);
  const speed = distance <= knee ? gain * distance : Math.sqrt(brakes * (2 * distance - knee));
  return wish.setLength(Math.min(agent.maxSpeed, speed || 0));
}

/** At where the quarry will be by the time that the agent could get to it. */
export function pursue(agent: Agent, quarry: Moving, wish: Vector3): Vector3 {
  return seek(agent, lead(agent, quarry, wish), wish);
}

/** Away from where the pursuer is about to be. */
export function evade(agent: Agent, pursuer: Moving, wish: Vector3): Vector3 {
  return flee(agent, lead(agent, pursuer, wish), wish);
}

/** The lead ends before the two could meet, or a head-on approach would put the point behind the agent. */
function lead(agent: Agent, other: Moving, point: Vector3): Vector3 {
  const distance = point.subVectors(agent.position, other.position).length();
  if (distance === 0) return point.copy(other.position);
  const closing = agent.maxSpeed + point.dot(other.velocity) / distance;
  const seconds = distance / Math.max(closing, distance / MAX_LEAD);
  return point.copy(other.velocity).multiplyScalar(seconds).add(other.position);
}

/**
 * Bends `wish` about the vertical just enough to pass `other` with `distance` between their centres, if it
 * would come nearer than that within `seconds`. `side` is 1 to go left of the other and −1 to go right; left
 * out, it is the nearer way round, and the right when head-on, so that two agents never dodge into each other.
 */
export function avoid(
  agent: Moving,
  other: Moving,
  distance: number,
  seconds: number,
  wish: Vector3,
  side = 0,
): Vector3 {
  const x = other.position.x - agent.position.x;
  const z = other.position.z - agent.position.z;
  const vx = wish.x - other.velocity.x;
  const vz = wish.z - other.velocity.z;
  const speed = Math.sqrt(vx * vx + vz * vz);
  const along = (x * vx + z * vz) / speed;
  const left = (x * vz - z * vx) / speed;
  if (!(along > 0) || Math.abs(left) >= distance) return wish;
  if (along - Math.sqrt(distance * distance - left * left) > speed * seconds) return wish;
  const tangent = Math.asin(Math.min(1, distance / Math.sqrt(x * x + z * z)));
  const yaw = Math.atan2(x, z) + (side || (left < -0.05 * distance ? 1 : -1)) * tangent;
  const wanted = wish.length();
  wish.x = other.velocity.x + Math.sin(yaw) * speed;
  wish.z = other.velocity.z + Math.cos(yaw) * speed;
  return wish.clampLength(0, wanted);
}
