import { DEGREE, wrapAngle } from '../../math/angles.js';
import type { MoveContext } from '../move.js';

/** Seconds in which a turn builds up. */
const ROLL_TIME = 0.12;
/** Seconds in which the last of the gap to the stick is closed. */
const CLOSING_TIME = 0.4;

/** Banks the heading of a glide or a swim toward the stick, and the velocity with it, as a wing or a keel does. */
export function bankTurn({ body, input: { move }, settings, dt }: MoveContext): void {
  const { velocity } = body;
  const { glideTurnRate, swimTurnRate, swimSpeed } = settings;
  const { x, z } = velocity;
  // A body that plunges in faster than it can swim turns no harder for that.
  const rate =
    body.mode === 'glide' ? glideTurnRate : swimTurnRate * Math.min(1, swimSpeed / Math.sqrt(x * x + z * z));
  const most = rate * DEGREE * Math.sqrt(move[0] * move[0] + move[1] * move[1]);
  const gap = wrapAngle(Math.atan2(move[0], move[1]) - body.yaw);
  body.turnRate += (Math.min(most, Math.max(-most, gap / CLOSING_TIME)) - body.turnRate) * (dt / ROLL_TIME);
  const turn = body.turnRate * dt;
  body.yaw = wrapAngle(body.yaw + turn);
  velocity.x = x * Math.cos(turn) + z * Math.sin(turn);
  velocity.z = z * Math.cos(turn) - x * Math.sin(turn);
}
