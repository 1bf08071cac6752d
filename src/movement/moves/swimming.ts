import { DEGREE, wrapAngle } from '../../math/angles.js';
import type { MoveContext } from '../move.js';
import { defineMove } from '../move.js';
import { bankTurn } from './bank-turn.js';

/** m/s at which water resists twice as hard, for each m/s, as it does a slow body. */
const CHURN = 6;
/** Metres below the floating depth within which swimming upward eases off. */
const SURFACING = 0.4;

export const swimming = defineMove({
  name: 'swimming',
  drives: 'displacement',
  canStart: ({ body }) => body.mode === 'swim',
  step: swim,
});

/** The velocity closes on the stroke's at the water's drag, and buoyancy brings the body to the surface. */
export function swim(context: MoveContext): void {
  const { body, input, displacement, dt, floatDepth } = context;
  const { velocity } = body;
  const { gravity, swimPitch, waterDrag, buoyancy } = context.settings;
  const swimSpeed = context.speedScale * context.settings.swimSpeed;
  displacement.copy(velocity);
  bankTurn(context);

  const under = body.waterDepth - floatDepth;
  const pitch = input.pitch < 0 ? input.pitch : input.pitch * Math.min(1, Math.max(0, under / SURFACING));
  const aligned = Math.max(0.4, Math.cos(wrapAngle(Math.atan2(input.move[0], input.move[1]) - body.yaw) / 4));
  const stick = Math.sqrt(input.move[0] * input.move[0] + input.move[1] * input.move[1]);
  const ahead = swimSpeed * stick * aligned * Math.cos(pitch * swimPitch * DEGREE);
  const up = swimSpeed * Math.sin(pitch * swimPitch * DEGREE);

  const wet = Math.min(1, Math.max(0.3, body.waterDepth / floatDepth));
  const kept = Math.exp(-waterDrag * wet * (1 + velocity.length() / CHURN) * dt);
  velocity.x = velocity.x * kept + ahead * Math.sin(body.yaw) * (1 - kept);
  velocity.z = velocity.z * kept + ahead * Math.cos(body.yaw) * (1 - kept);
  velocity.y = velocity.y * kept + up * (1 - kept);
  velocity.y += gravity * Math.min(under / floatDepth, buoyancy * (1 - Math.abs(pitch))) * dt;
  // Breaking the surface is damped critically, so that no drag setting lets it bob out of the water.
  if (under < 0 && velocity.y > 0) velocity.y *= Math.exp(-2 * Math.sqrt(gravity / floatDepth) * dt);
  displacement.add(velocity).multiplyScalar(dt / 2);
}
