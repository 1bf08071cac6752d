import { DEGREE } from '../../math/angles.js';
import { isFlying } from '../body.js';
import type { MoveContext } from '../move.js';
import { defineMove } from '../move.js';
import { bankTurn } from './bank-turn.js';

/** Seconds in which the path closes on the slope asked for. */
export const GLIDE_RESPONSE = 0.45;
/** A held flare settles at this share of the cruising slope, at about half the speed. */
export const FLARE = 0.28;
/** Radians of climb that a flare adds for each cruising speed that it has to spare. */
const ZOOM = 30 * DEGREE;
/** Below this share of the cruising speed, the wing can't carry the body. A run is above it. */
const STALL = 1 / 6;

export const gliding = defineMove({
  name: 'gliding',
  drives: 'displacement',
  update({ body, input }) {
    if (isFlying(body.mode)) body.mode = input.glide ? 'glide' : 'air';
  },
  canStart: ({ body }) => body.mode === 'glide',
  step: glide,
});

/** Lift only turns the velocity, and drag only slows it, so all speed is bought with height. */
function glide(context: MoveContext): void {
  const { body, input, displacement, dt } = context;
  const { velocity } = body;
  const { gravity, glideSpeed, glideSlope, glideDive } = context.settings;
  displacement.copy(velocity);
  // Falling straight down there is no heading to read, so the last one is kept and nothing spins.
  const level = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
  if (level > 0.01) body.yaw = Math.atan2(velocity.x, velocity.z);
  bankTurn(context);

  const speed = Math.sqrt(level * level + velocity.y * velocity.y);
  const slope = Math.atan2(velocity.y, level);
  const cruise = -glideSlope * DEGREE;
  const spare = Math.min(1.5, Math.max(0, speed / glideSpeed - 1.1 * Math.sqrt(FLARE)));
  const extreme = input.pitch < 0 ? Math.min(cruise, -glideDive * DEGREE) : FLARE * cruise + ZOOM * spare;
  const wanted = cruise + (extreme - cruise) * Math.abs(input.pitch);
  const most = gravity * (speed / (STALL * glideSpeed)) ** 2;
  const needed = gravity * Math.cos(slope) + (speed * (wanted - slope)) / GLIDE_RESPONSE;
  // The rise of a jump is left to gravity.
  const lift = Math.min(most, Math.max(velocity.y > 0 && level < speed * 0.85 ? 0 : -most, needed));

  const drag = (gravity * Math.sin(-cruise)) / (glideSpeed * glideSpeed);
  const along = (speed - gravity * Math.sin(slope) * dt) / (1 + drag * speed * dt);
  const across = (lift - gravity * Math.cos(slope)) * dt;
  const ahead = Math.max(0, along * Math.cos(slope) - across * Math.sin(slope));
  velocity.x = ahead * Math.sin(body.yaw);
  velocity.z = ahead * Math.cos(body.yaw);
  velocity.y = along * Math.sin(slope) + across * Math.cos(slope);
  displacement.add(velocity).multiplyScalar(dt / 2);
}
