import { defineMove } from '../move.js';

/** The share of a crouch's height that water may cover before the body stands up out of it. */
const DEEPEST_WATER = 0.6;

/** Lowers the capsule and the speed. Whichever move takes the step then does so in a crouch. */
export const crouching = defineMove({
  name: 'crouching',
  update(context) {
    const { body, input, settings, capsule } = context;
    if (input.crouch && (body.mode === 'ground' || body.mode === 'air')) {
      if (body.waterDepth < DEEPEST_WATER * settings.crouchHeight) context.stance = 'crouch';
    }
    if (context.stance === 'crouch') capsule.height = Math.min(capsule.height, settings.crouchHeight);
    else if (body.stance === 'stand') return;
    if (body.mode === 'swim') return;
    // Tucking the legs in doesn't slow a leap.
    const { x, z } = body.velocity;
    const speed = Math.max(settings.crouchSpeed, body.mode === 'air' ? Math.sqrt(x * x + z * z) : 0);
    context.speedScale *= Math.min(1, speed / (input.sprint ? settings.sprintSpeed : settings.runSpeed));
  },
});
