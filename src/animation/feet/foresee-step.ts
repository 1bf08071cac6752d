import type { Vector3 } from 'three';
import type { Cue } from '../cue.js';
import type { Stance } from './stance.js';
import type { Travel } from './travel.js';

/** Radians a second at which a spin is taken to go round. */
const SPIN_RATE = 11;

/** A swinging foot: its standing place in the character's space (x, yaw and z), and the seconds until it is down. */
interface Swing {
  readonly home: Vector3;
  readonly stance: Stance;
  readonly travel: Travel;
  readonly state: { readonly left: number };
}

/** Where a foot will come down, from where the body will be by then: world x, yaw from the present facing, and z. */
export function foreseeStep(
  { home, stance, travel, state: { left } }: Swing,
  cue: Cue,
  target: Vector3,
): void {
  const { signals, outlook } = cue;
  const { position, velocity, facing, pivot } = signals;
  const braking = signals.stopping ? travel.time : (pivot?.time ?? 0);
  const ahead = braking > 0 ? Math.min(left, braking) : left;
  const slowed = braking > 0 ? ahead / braking : 0;
  const onward = ahead * (1 - slowed / 2) + (stance.lead * (1 - slowed)) / Math.max(0.1, travel.speed);
  const most = SPIN_RATE * Math.max(0, left - (pivot?.time ?? 0));
  const turn = outlook.spin * Math.min(most, Math.max(-most, outlook.turn));
  const sin = Math.sin(facing + turn);
  const cos = Math.cos(facing + turn);
  target.x = position.x + velocity.x * onward + home.x * cos + home.z * sin;
  target.y = turn + home.y;
  target.z = position.z + velocity.z * onward + home.z * cos - home.x * sin;

  const wall = cue.nearWall();
  if (!wall || wall.time >= onward) return;
  const into = Math.min(0, velocity.x * wall.normal.x + velocity.z * wall.normal.z) * (onward - wall.time);
  target.x -= into * wall.normal.x;
  target.z -= into * wall.normal.z;
}
