import { isReleased } from '../inputs.js';
import { defineMove, type MoveContext } from '../move.js';
import { accelerate, turnToInput } from './accelerate.js';

/** Free fall with air control, on the way up as well as down. */
export const falling = defineMove({
  name: 'falling',
  drives: 'displacement',
  canStart: ({ body }) => body.mode === 'air',
  step(context) {
    const { body, input, displacement, dt } = context;
    const { velocity, floorNormal } = body;
    turnToInput(context);
    // Steering into a steep slope would hold the body up on it.
    const pushesUphill =
      body.slideTime > 0 && input.move[0] * floorNormal.x + input.move[1] * floorNormal.z < 0;
    if (isReleased(input) || pushesUphill) displacement.copy(velocity).multiplyScalar(dt);
    else accelerate(context);
    applyGravity(context);
  },
});

/** Sets the upward velocity and displacement of a step of free fall. */
export function applyGravity({ body, displacement, dt, settings: { gravity } }: MoveContext): void {
  const { velocity } = body;
  if (velocity.y > 0 && velocity.y < gravity * dt)
    body.apexY = Math.max(body.apexY, body.position.y + (velocity.y * velocity.y) / (2 * gravity));
  displacement.y = (velocity.y - (gravity * dt) / 2) * dt;
  velocity.y -= gravity * dt;
}
