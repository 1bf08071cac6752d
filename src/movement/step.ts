import { DEGREE, wrapAngle } from '../math/angles.js';
import { fall, moveFreely } from './air.js';
import { type Body, TICK } from './body.js';
import type { Controls } from './controls.js';
import { accelerate, brake, coast } from './drive.js';
import { moveOnGround, takeOff } from './ground.js';
import type { Rules } from './rules.js';

/** Advances a body by one tick. The game runs this, and the predictors run it ahead on a copy. */
export function step(body: Body, controls: Controls, rules: Rules): void {
  body.touchdown.happened = body.wall.happened = false;
  turn(body, controls, rules);
  jump(body, controls, rules);
  rules.dt = TICK;
  if (body.mode === 'ground') {
    rules.dt += body.owed;
    if (controls.released) brake(body, rules);
    else accelerate(body, controls, rules);
    body.owed = 0;
    moveOnGround(body, rules);
  } else {
    // Steering into a steep slope would hold the body up on it.
    const pushesUphill = body.sliding > 0 && controls.x * body.floor.x + controls.z * body.floor.z < 0;
    if (controls.released || pushesUphill) coast(body, rules);
    else accelerate(body, controls, rules);
    body.owed = 0;
    body.sliding = Math.max(0, body.sliding - TICK);
    fall(body, rules);
    moveFreely(body, rules);
  }
}

function turn(body: Body, controls: Controls, rules: Rules): void {
  if (controls.released) return;
  const most = rules.settings.turnRate * DEGREE * TICK;
  const gap = wrapAngle(Math.atan2(controls.x, controls.z) - body.yaw);
  body.yaw = wrapAngle(body.yaw + Math.min(most, Math.max(-most, gap)));
}

function jump(body: Body, controls: Controls, rules: Rules): void {
  const pressed = controls.jump && !body.jumpHeld;
  body.jumpHeld = controls.jump;
  const able = rules.settings.jumpSpeed > 0 && (body.mode === 'ground' || body.coyote > 0);
  if (able && (pressed || body.buffered > 0)) takeOff(body, rules);
  else body.buffered = pressed ? rules.settings.jumpBuffer : Math.max(0, body.buffered - TICK);
  body.coyote = Math.max(0, body.coyote - TICK);
}
