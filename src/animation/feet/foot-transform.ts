import type { Arrival, ArrivalStep } from '../../math/arrival.js';
import type { PlatformDelta } from '../../math/platform-delta.js';

/** A point seen from above. */
export interface PlanPoint {
  x: number;
  z: number;
}

/** Where a foot is, seen from above, and which way it points; or how fast those change. */
export class FootTransform implements PlanPoint {
  /** Metres. */
  x = 0;
  /** Metres. */
  z = 0;
  /** Radians to the left. It is not wrapped, so that two can be subtracted. */
  yaw = 0;

  clear(): this {
    this.x = this.z = this.yaw = 0;
    return this;
  }

  copy({ x, z, yaw }: FootTransform): this {
    this.x = x;
    this.z = z;
    this.yaw = yaw;
    return this;
  }

  add({ x, z, yaw }: FootTransform): this {
    this.x += x;
    this.z += z;
    this.yaw += yaw;
    return this;
  }

  sub({ x, z, yaw }: FootTransform): this {
    this.x -= x;
    this.z -= z;
    this.yaw -= yaw;
    return this;
  }

  translate({ x, z }: PlanPoint): this {
    this.x += x;
    this.z += z;
    return this;
  }

  /** Goes along with a platform. */
  applyDelta(delta: PlatformDelta): void {
    this.x -= delta.from.x;
    this.z -= delta.from.z;
    delta.rotate(this);
    this.translate(delta.to);
    this.yaw += delta.yaw;
  }
}

/** `advanceArrival`, for a foot. */
export function advanceFootArrival(
  { value, velocity, goal }: Arrival<FootTransform>,
  step: ArrivalStep,
): void {
  const { kept, coast, drag, pull } = step.solve();
  const { x, z, yaw } = value.sub(goal);
  value.x = goal.x + x * kept + velocity.x * coast;
  value.z = goal.z + z * kept + velocity.z * coast;
  value.yaw = goal.yaw + yaw * kept + velocity.yaw * coast;
  velocity.x = velocity.x * drag + x * pull;
  velocity.z = velocity.z * drag + z * pull;
  velocity.yaw = velocity.yaw * drag + yaw * pull;
}
