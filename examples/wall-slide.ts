import { defineMove } from 'forestep';

// Hold `cling` while falling beside a wall to slide down it. Jump to kick off.
// Try it in the studio, where key 1 is `cling`: npx forestep studio --moves examples/wall-slide.ts

/** Metres beyond the capsule within which a wall can be held. */
const REACH = 0.15;
/** m/s down the wall at first, and m/s more for each second as the grip tires. */
const SLIDE = { speed: 1.2, tiring: 0.8 };
/** Seconds in which the fall slows to that. */
const BRAKING_TIME = 0.1;
/** m/s of the kick. */
const KICK = { away: 4, up: 5 };

export default defineMove({
  name: 'wall slide',
  inputs: { cling: 'hold' },
  state: {
    /** The wall's normal. */
    wall: { x: 0, z: 0 },
    /** Seconds that it has held on since it last stood. */
    held: 0,
  },
  clips: { 'wall-slide': new URL('./wall-slide.vrma', import.meta.url) },

  update({ body, lastMove, consume }, state) {
    if (body.mode === 'ground') state.held = 0;
    else if (lastMove === 'wall slide' && consume('jump'))
      body.velocity.set(KICK.away * state.wall.x, KICK.up, KICK.away * state.wall.z);
  },

  canStart({ body, input, world }, state) {
    if (!input.cling || body.mode !== 'air' || body.velocity.y > 0) return false;
    const { position, yaw, capsule } = body;
    const chest = [position.x, position.y + 0.7 * capsule.height, position.z];
    const hit = world.raycast(chest, [Math.sin(yaw), 0, Math.cos(yaw)], capsule.radius + REACH);
    if (!hit || Math.abs(hit.normal.y) > 0.2) return false;
    state.wall.x = hit.normal.x;
    state.wall.z = hit.normal.z;
    return true;
  },

  step({ body, dt, animation, face }, state) {
    const { velocity } = body;
    state.held += dt;
    const speed = SLIDE.speed + SLIDE.tiring * state.held;
    const down = velocity.y + (-speed - velocity.y) * (1 - Math.exp(-dt / BRAKING_TIME));
    // Pressing on the wall closes any gap.
    velocity.set(-state.wall.x, down, -state.wall.z);
    face(Math.atan2(-state.wall.x, -state.wall.z));
    animation.clip = 'wall-slide';
  },
});
