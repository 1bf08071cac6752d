import { Vector3 } from 'three';
import type { Cue } from '../cue.js';

/** m/s below which the body is standing. */
const STANDING = 0.02;

/** The body's travel in this step, as the feet need it. It is worked out afresh each step. */
export class Travel {
  sin = 0;
  cos = 1;
  speed = 0;
  standing = true;
  /** Whether it is standing or coming to a halt. Then: where, how many metres away, and in how many seconds. */
  halting = true;
  readonly halt = new Vector3();
  distance = 0;
  time = 0;

  read({ signals, settings, outlook }: Cue): void {
    const { velocity, position, facing } = signals;
    this.sin = Math.sin(facing);
    this.cos = Math.cos(facing);
    this.speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    this.standing = this.speed < STANDING && outlook.spin === 0;
    const stop = !this.standing && signals.stopping && settings.distanceMatching ? signals.stop : null;
    this.halting = this.standing || stop !== null;
    this.halt.copy(stop ? stop.point : position);
    this.distance = Math.sqrt((this.halt.x - position.x) ** 2 + (this.halt.z - position.z) ** 2);
    this.time = stop ? stop.time : 0;
  }

  /** Takes x and z from the character's axes to the world's, and back. */
  toWorld(vector: Vector3): Vector3 {
    const { x, z } = vector;
    vector.x = x * this.cos + z * this.sin;
    vector.z = z * this.cos - x * this.sin;
    return vector;
  }

  toBody(vector: Vector3): Vector3 {
    const { x, z } = vector;
    vector.x = x * this.cos - z * this.sin;
    vector.z = z * this.cos + x * this.sin;
    return vector;
  }
}
