import { DEGREE, TURN } from '../math/angles.js';
import type { Carry } from '../math/carry.js';
import { fall } from './air.js';
import { type Body, isFlying, TICK } from './body.js';
import type { Controls } from './controls.js';
import { driveCustom } from './custom.js';
import { accelerate, brake, coast } from './drive.js';
import { glide } from './glide.js';
import { takeOff } from './ground.js';
import { move } from './move.js';
import type { Mover } from './mover.js';
import { ride } from './ride.js';
import type { Rules } from './rules.js';
import { separate } from './separate.js';
import { swim } from './swim.js';
import { leapOut } from './waterline.js';

/** Forestep's own movement. The game runs it, and the predictors run it ahead on a copy. */
export class Step implements Mover {
  readonly interval = TICK;
  readonly restSpeed = 0;

  readonly carry: Carry;

  constructor(readonly rules: Rules) {
    this.carry = rules.carry;
  }

  step(body: Body, controls: Controls): void {
    const { rules } = this;
    body.beginStep();
    rules.collider.ahead = body.steps * TICK - rules.now;
    rules.dt = TICK;
    ride(body, rules);
    jump(body, controls, rules);
    if (isFlying(body.mode)) body.mode = controls.glide ? 'glide' : 'air';
    if (body.mode === 'ground' || body.mode === 'air') turn(body, controls, rules);
    rules.dt += body.owed;
    if (!driveCustom(body, controls, rules)) drive(body, controls, rules);
    body.owed = 0;
    if (rules.bodies) separate(body, rules.bodies, rules);

    move(body, rules);
  }
}

/** Sets the velocity and the tick's motion by the law of the mode. */
function drive(body: Body, controls: Controls, rules: Rules): void {
  if (body.mode === 'glide') glide(body, controls, rules);
  else if (body.mode === 'swim') swim(body, controls, rules);
  else if (body.mode === 'ground' && controls.released) brake(body, rules);
  else if (body.mode === 'ground') accelerate(body, controls, rules);
  else {
    // Steering into a steep slope would hold the body up on it.
    const pushesUphill = body.sliding > 0 && controls.x * body.floor.x + controls.z * body.floor.z < 0;
    if (controls.released || pushesUphill) coast(body, rules);
    else accelerate(body, controls, rules);
    fall(body, rules);
  }
}

function turn(body: Body, controls: Controls, rules: Rules): void {
  body.turning = 0;
  if (controls.released && !controls.aims) return;
  const most = rules.settings.turnRate * DEGREE * TICK;
  // `wrapAngle` is spelt out: V8 may not inline it here, and it would then allocate on every step run ahead.
  const off = (controls.aims ? controls.aim : Math.atan2(controls.x, controls.z)) - body.yaw;
  const yaw = body.yaw + Math.min(most, Math.max(-most, off - TURN * Math.round(off / TURN)));
  body.yaw = yaw - TURN * Math.round(yaw / TURN);
}

function jump(body: Body, controls: Controls, rules: Rules): void {
  const pressed = controls.jump && !body.jumpHeld;
  body.jumpHeld = controls.jump;
  const able = rules.settings.jumpSpeed > 0 && (body.mode === 'ground' || body.coyote > 0);
  if (pressed && body.mode === 'swim') leapOut(body, rules);
  else if (able && (pressed || body.buffered > 0)) takeOff(body, rules);
  else body.buffered = pressed ? rules.settings.jumpBuffer : Math.max(0, body.buffered - TICK);
  body.coyote = Math.max(0, body.coyote - TICK);
}
