import { Vector3 } from 'three';
import { STANDING_SPEED } from '../locomotion/tuning.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PlanPoint } from './foot-transform.js';

/** The body's travel in this step, as the feet need it. It is worked out afresh each step. */
export class Travel {
  /** m/s over the ground. */
  speed = 0;
  standing = true;
  /** Whether it is standing or braking to a stop. */
  stopping = true;
  /** Where it will stop, or else where it is. */
  readonly stopPoint = new Vector3();
  /** Metres to that point. */
  stopDistance = 0;
  /** Seconds until it is there. */
  stopTime = 0;
  /** Radians that the legs are turned to the left of the facing by. */
  twist = 0;
  /** The same for a turn on the spot, which they have yet to catch up with. */
  turnLag = 0;
  private sinFacing = 0;
  private cosFacing = 1;

  read({ signals, settings, heading }: MotionFrame): void {
    const { velocity, position, facing } = signals;
    const { stopPoint } = this;
    this.sinFacing = Math.sin(facing);
    this.cosFacing = Math.cos(facing);
    this.speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    this.standing = this.speed < STANDING_SPEED && heading.spin === 0;
    const stop = !this.standing && signals.stopping && settings.distanceMatching ? signals.stop : null;
    this.stopping = this.standing || stop !== null;
    stopPoint.copy(stop ? stop.point : position);
    this.stopDistance = Math.sqrt((stopPoint.x - position.x) ** 2 + (stopPoint.z - position.z) ** 2);
    this.stopTime = stop ? stop.time : 0;
  }

  /** Takes x and z from the character's axes to the world's. */
  toWorld<T extends PlanPoint>(vector: T): T {
    const { x, z } = vector;
    vector.x = x * this.cosFacing + z * this.sinFacing;
    vector.z = z * this.cosFacing - x * this.sinFacing;
    return vector;
  }

  /** Takes x and z from the world's axes to the character's. */
  toBody<T extends PlanPoint>(vector: T): T {
    const { x, z } = vector;
    vector.x = x * this.cosFacing - z * this.sinFacing;
    vector.z = z * this.cosFacing + x * this.sinFacing;
    return vector;
  }
}
