import { Vector3, type Vector3Like } from 'three';
import { checkStep } from '../settings/arguments.js';
import type { Agent } from './behaviours.js';

export interface Wish {
  /** What a behaviour returned. */
  readonly velocity: Vector3Like;
  readonly weight: number;
}

const change = new Vector3();

/** Moves the agent's velocity toward the weighted mean of the wishes, within its force and speed. With none, it brakes. */
export function steer(agent: Agent, wishes: readonly Wish[], dt: number): Vector3 {
  checkStep(dt);
  let total = 0;
  change.set(0, 0, 0);
  for (let i = 0; i < wishes.length; i++) {
    change.addScaledVector(wishes[i].velocity as Vector3, wishes[i].weight);
    total += Math.abs(wishes[i].weight);
  }
  if (total > 0) change.divideScalar(total).clampLength(0, agent.maxSpeed);
  return agent.velocity.add(change.sub(agent.velocity).clampLength(0, agent.maxForce * dt));
}
