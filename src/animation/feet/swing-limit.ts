import type { MotionFrame } from '../motion-frame.js';
import type { FootState } from './foot-state.js';

/** m/s at which a foot that is past a limit comes back. */
const RECOVERY_SPEED = 2.5;
/** m/s² that a swing and all its limits together may ask of a foot. */
const MAX_ACCELERATION = 330;
/** Steps in which the room may be used up at the least. With fewer, a slow tracker's foot would rebound. */
const FEWEST_STEPS = 2;

/** A line that a swinging foot slows as it nears, so that it never has to be stopped dead on it. */
export class SwingLimit {
  /** The unit direction away from the line, along world x. */
  x = 0;
  /** The same along world z. */
  z = 0;
  /** Metres that the foot may still go toward it. */
  room = 0;
  /** m/s at which they are closing. */
  closing = 0;
  /** The share of the slowing that falls to this foot. */
  share = 1;

  constructor(
    /** Seconds in which the foot may use up the room that it has. */
    private readonly approachTime: number,
  ) {}

  /** Changes the foot's velocity, as if it had had the new one through this step. */
  apply({ placement: { value, velocity }, lastVelocity }: FootState, { dt }: MotionFrame): void {
    const { x, z } = this;
    const time = Math.max(this.approachTime, FEWEST_STEPS * dt);
    const wanted = this.share * (this.closing + Math.min(RECOVERY_SPEED, -this.room / time));
    if (!(wanted > 0)) return;
    const changeX = velocity.x - lastVelocity.x;
    const changeZ = velocity.z - lastVelocity.z;
    const along = changeX * x + changeZ * z;
    const spareSq = Math.max(0, (MAX_ACCELERATION * dt) ** 2 - changeX * changeX - changeZ * changeZ);
    const speed = Math.min(wanted, Math.sqrt(along * along + spareSq) - along);
    velocity.x += x * speed;
    velocity.z += z * speed;
    value.x += x * speed * dt;
    value.z += z * speed * dt;
  }
}
