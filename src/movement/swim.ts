import { DEGREE, wrapAngle } from '../math/angles.js';
import type { Body } from './body.js';
import type { Controls } from './controls.js';
import type { Rules } from './rules.js';
import { steer } from './steer.js';

/** m/s at which water resists twice as hard, for each m/s, as it does a slow body. */
const CHURN = 6;
/** Metres below the floating depth within which swimming upward eases off. */
const SURFACING = 0.4;

/** The velocity closes on the stroke's at the water's drag, and buoyancy brings the body to the surface. */
export function swim(body: Body, controls: Controls, rules: Rules): void {
  const { velocity } = body;
  const { gravity, swimSpeed, swimPitch, waterDrag, buoyancy } = rules.settings;
  const { motion, dt, floatDepth } = rules;
  motion.copy(velocity);
  steer(body, controls, rules);

  const under = body.depth - floatDepth;
  const pitch =
    controls.pitch < 0 ? controls.pitch : controls.pitch * Math.min(1, Math.max(0, under / SURFACING));
  const aligned = Math.max(0.4, Math.cos(wrapAngle(Math.atan2(controls.x, controls.z) - body.yaw) / 4));
  const stick = Math.sqrt(controls.x * controls.x + controls.z * controls.z);
  const ahead = swimSpeed * stick * aligned * Math.cos(pitch * swimPitch * DEGREE);
  const up = swimSpeed * Math.sin(pitch * swimPitch * DEGREE);

  const wet = Math.min(1, Math.max(0.3, body.depth / floatDepth));
  const kept = Math.exp(-waterDrag * wet * (1 + velocity.length() / CHURN) * dt);
  velocity.x = velocity.x * kept + ahead * Math.sin(body.yaw) * (1 - kept);
  velocity.z = velocity.z * kept + ahead * Math.cos(body.yaw) * (1 - kept);
  velocity.y = velocity.y * kept + up * (1 - kept);
  velocity.y += gravity * Math.min(under / floatDepth, buoyancy * (1 - Math.abs(pitch))) * dt;
  // Breaking the surface is damped critically, so that no drag setting lets it bob out of the water.
  if (under < 0 && velocity.y > 0) velocity.y *= Math.exp(-2 * Math.sqrt(gravity / floatDepth) * dt);
  motion.add(velocity).multiplyScalar(dt / 2);
}
