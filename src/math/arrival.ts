import type { Vector3 } from 'three';

/** A value that comes to rest on its goal at a set time, from whatever it is doing now. */
export interface Arrival<Value = Vector3> {
  readonly value: Value;
  /** For each second. */
  readonly velocity: Value;
  readonly goal: Value;
}

/** One step along the cubic that arrives on time. */
export class ArrivalStep {
  /** Seconds in this step. */
  dt = 0;
  /** Seconds until the arrival, from the start of this step. */
  remaining = 0;
  /** What is left of the distance from the goal after it, for each unit of that distance. */
  kept = 0;
  /** What each unit of velocity adds to that. */
  coast = 0;
  /** What is left of each unit of velocity. */
  drag = 0;
  /** What each unit of distance adds to the velocity. */
  pull = 0;

  /** Works out the rest from `dt` and `remaining`. */
  solve(): this {
    const span = Math.max(this.remaining, this.dt);
    const done = this.dt / span;
    const rest = 1 - done;
    this.kept = rest * rest * (1 + 2 * done);
    this.coast = rest * rest * this.dt;
    this.drag = rest * (1 - 3 * done);
    this.pull = (-6 * rest * done) / span;
    return this;
  }
}

export function advanceArrival({ value, velocity, goal }: Arrival, step: ArrivalStep): void {
  const { kept, coast, drag, pull } = step.solve();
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
