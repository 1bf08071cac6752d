import type { Vector3 } from 'three';

/** Three values that come to rest on their goals at a set time, from whatever they are doing now. */
export interface Arrival {
  readonly value: Vector3;
  readonly velocity: Vector3;
  readonly goal: Vector3;
}

/** Advances along the cubic that arrives in `left` seconds, counted from the start of this step. */
export function advanceArrival(
  { value, velocity, goal }: Arrival,
  step: { readonly dt: number; readonly left: number },
): void {
  const span = Math.max(step.left, step.dt);
  const done = step.dt / span;
  const rest = 1 - done;
  const kept = rest * rest * (1 + 2 * done);
  const coast = rest * rest * step.dt;
  const drag = rest * (1 - 3 * done);
  const pull = (-6 * rest * done) / span;
  const x = value.x - goal.x;
  const y = value.y - goal.y;
  const z = value.z - goal.z;
  value.x = goal.x + x * kept + velocity.x * coast;
  value.y = goal.y + y * kept + velocity.y * coast;
  value.z = goal.z + z * kept + velocity.z * coast;
  velocity.x = velocity.x * drag + x * pull;
  velocity.y = velocity.y * drag + y * pull;
  velocity.z = velocity.z * drag + z * pull;
}
