import { DEGREE, wrapAngle } from '../math/angles.js';
import type { Body } from './body.js';
import type { Controls } from './controls.js';
import type { Rules } from './rules.js';

/** Seconds in which a turn builds up, and in which the last of the gap to the stick is closed. */
const ROLL = 0.12;
const HOME = 0.4;

/** Banks the heading toward the stick, and the velocity with it, as a wing or a keel does. */
export function steer(body: Body, controls: Controls, rules: Rules): void {
  const { velocity } = body;
  const { glideTurnRate, swimTurnRate, swimSpeed } = rules.settings;
  const { x, z } = velocity;
  // A body that plunges in faster than it can swim turns no harder for that.
  const rate =
    body.mode === 'glide' ? glideTurnRate : swimTurnRate * Math.min(1, swimSpeed / Math.sqrt(x * x + z * z));
  const most = rate * DEGREE * Math.sqrt(controls.x * controls.x + controls.z * controls.z);
  const gap = wrapAngle(Math.atan2(controls.x, controls.z) - body.yaw);
  body.turning += (Math.min(most, Math.max(-most, gap / HOME)) - body.turning) * (rules.dt / ROLL);
  const turn = body.turning * rules.dt;
  body.yaw = wrapAngle(body.yaw + turn);
  velocity.x = x * Math.cos(turn) + z * Math.sin(turn);
  velocity.z = z * Math.cos(turn) - x * Math.sin(turn);
}
