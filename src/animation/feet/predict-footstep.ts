import { MIN_SPEED } from '../locomotion/tuning.js';
import type { MotionFrame } from '../motion-frame.js';
import type { FootContact } from './foot-contacts.js';
import type { FootState } from './foot-state.js';
import type { FootTransform } from './foot-transform.js';
import type { Travel } from './travel.js';

/** Radians a second at which a spin is taken to go round. */
const SPIN_RATE = 11;

interface SwingingFoot {
  /** Its standing place, in the character's space. */
  readonly home: FootTransform;
  readonly travel: Travel;
  readonly state: FootState;
}

/** Where in the world a foot will touch down, from where the body will be by then. The yaw is from the present facing. */
export function predictFootstep(
  { home, travel, state: { timeToContact } }: SwingingFoot,
  { lead, trail }: FootContact,
  frame: MotionFrame,
  target: FootTransform,
): void {
  const { signals, heading } = frame;
  const { position, velocity, facing, pivot } = signals;
  const braking = signals.stopping ? travel.stopTime : (pivot?.time ?? 0);
  const ahead = braking > 0 ? Math.min(timeToContact, braking) : timeToContact;
  const slowed = braking > 0 ? ahead / braking : 0;
  const onward = ahead * (1 - slowed / 2) + (lead * (1 - slowed)) / Math.max(MIN_SPEED, travel.speed);
  const most = SPIN_RATE * Math.max(0, timeToContact - (pivot?.time ?? 0));
  const turn = heading.spin * Math.min(most, Math.max(-most, heading.turn));
  const sin = Math.sin(facing + turn);
  const cos = Math.cos(facing + turn);
  const carried = onward - trail / Math.max(MIN_SPEED, travel.speed);
  target.x = position.x + velocity.x * carried + home.x * cos + home.z * sin;
  target.z = position.z + velocity.z * carried + home.z * cos - home.x * sin;
  target.yaw = turn + home.yaw;

  const wall = frame.nearWall();
  if (!wall || wall.time >= onward) return;
  const into = Math.min(0, velocity.x * wall.normal.x + velocity.z * wall.normal.z) * (onward - wall.time);
  target.x -= into * wall.normal.x;
  target.z -= into * wall.normal.z;
}
