import type { Body } from './body.js';
import type { Controls } from './controls.js';
import type { Rules } from './rules.js';

// These laws are integrated exactly, so the tick's length leaves no trace in where the body gets to.
// Each updates the horizontal velocity, and writes the tick's horizontal motion into the rules.

/** Moves the velocity straight toward the one that the stick asks for. */
export function accelerate(body: Body, controls: Controls, rules: Rules): void {
  const { velocity } = body;
  const { settings, motion, dt } = rules;
  const dry = controls.sprint ? settings.sprintSpeed : settings.runSpeed;
  const speed = dry - Math.max(0, dry - settings.swimSpeed) * Math.min(1, body.depth / rules.floatDepth);
  const rate = settings.acceleration * (body.mode === 'ground' ? 1 : settings.airControl);
  const gapX = controls.x * speed - velocity.x;
  const gapZ = controls.z * speed - velocity.z;
  const gap = Math.sqrt(gapX * gapX + gapZ * gapZ);
  const arrives = gap < rate * dt;
  const share = arrives ? 1 : (rate * dt) / (gap + 1e-300);
  const changing = arrives ? gap / rate : dt;
  velocity.x += gapX * share;
  velocity.z += gapZ * share;
  motion.x = velocity.x * dt - (gapX * share * changing) / 2;
  motion.z = velocity.z * dt - (gapZ * share * changing) / 2;
}

/** Lets the speed fall at `braking + brakingFriction × speed`. */
export function brake(body: Body, rules: Rules): void {
  const { velocity } = body;
  const { braking, brakingFriction: friction } = rules.settings;
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
  const ratio = (friction * speed) / braking;
  const toRest = (speed / braking) * (ratio < 1e-9 ? 1 : Math.log1p(ratio) / ratio);
  const time = Math.min(rules.dt, toRest);
  // (1 − e^−x)/x and (x − 1 + e^−x)/x² lose their digits as x nears zero, where their series take over.
  const x = friction * time;
  const second = x < 1e-4 ? 1 / 2 - x / 6 : (x + Math.expm1(-x)) / (x * x);
  const first = 1 - x * second;
  const loss = braking + friction * speed;
  const distance = speed * time - loss * time * time * second;
  const left = toRest <= rules.dt + 1e-12 ? 0 : speed - loss * time * first;
  const perSpeed = speed > 0 ? 1 / speed : 0;
  rules.motion.x = velocity.x * distance * perSpeed;
  rules.motion.z = velocity.z * distance * perSpeed;
  velocity.x *= left * perSpeed;
  velocity.z *= left * perSpeed;
  body.restedAfter = time - body.owed;
}

export function coast(body: Body, rules: Rules): void {
  rules.motion.x = body.velocity.x * rules.dt;
  rules.motion.z = body.velocity.z * rules.dt;
}
