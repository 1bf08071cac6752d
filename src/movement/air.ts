import { Vector3 } from 'three';
import { createHit, type Hit } from '../world/world.js';
import type { Body } from './body.js';
import { type Footing, footingOf, WALL_Y } from './footing.js';
import { standOn } from './ground.js';
import type { Rules } from './rules.js';
import { clip, deflect, isHardest, MAX_SLIDES, noteContact } from './slide.js';

/** An edge met further round the capsule than this normal's upward part is grazed, not landed on. */
const PERCH_Y = 0.3;
/** Seconds after touching a steep slope in which another touch is the same slide. */
const SLIDE_MEMORY = 0.1;

const hit = createHit();
const lastNormal = new Vector3();
const upright = new Vector3();

/** Adds a tick of free fall to the velocity and to the tick's motion. */
export function fall(body: Body, rules: Rules): void {
  const { velocity } = body;
  const { gravity } = rules.settings;
  if (velocity.y > 0 && velocity.y < gravity * rules.dt) {
    body.apexY = Math.max(body.apexY, body.position.y + (velocity.y * velocity.y) / (2 * gravity));
  }
  rules.motion.y = (velocity.y - (gravity * rules.dt) / 2) * rules.dt;
  velocity.y -= gravity * rules.dt;
}

/** Carries the tick's motion through air or water, along whatever it meets, until it lands. */
export function moveFreely(body: Body, rules: Rules): void {
  const { position, velocity, drift } = body;
  const { motion, carry } = rules;
  const flies = body.mode !== 'swim';
  motion.addScaledVector(drift, rules.dt);
  carry.to.addScaledVector(drift, rules.dt);
  body.sliding = Math.max(0, body.sliding - rules.dt);
  let left = 1;
  lastNormal.set(0, 0, 0);
  for (let slide = 0; slide < MAX_SLIDES && motion.lengthSq() > 1e-20; slide++) {
    if (!rules.collider.sweep(position, motion, rules.settings, hit)) {
      position.add(motion);
      break;
    }
    position.addScaledVector(motion, hit.fraction);
    motion.multiplyScalar(1 - hit.fraction);
    left *= 1 - hit.fraction;

    const footing = flies ? footingOf(position, hit, rules) : 'wall';
    if (carries(footing, body)) {
      carry.to.addScaledVector(drift, -rules.dt * left);
      land(body, hit, rules);
      body.touchdown.fraction = 1 - left;
      body.owed = rules.dt * left;
      return;
    }
    if (footing === 'steep') {
      if (body.sliding === 0) body.touchdown.fraction = 1 - left;
      slideDown(body, rules);
    } else if (Math.abs(hit.normal.y) < WALL_Y && isHardest(body.wall, velocity, hit.normal)) {
      noteContact(body.wall, position, velocity, hit.normal);
      body.wall.fraction = 1 - left;
    }
    deflect(motion, hit.normal, lastNormal);
    deflect(velocity, hit.normal, lastNormal);
    clip(drift, hit.normal);
    lastNormal.copy(hit.normal);
  }
  body.apexY = Math.max(body.apexY, position.y);
}

function carries(footing: Footing, { velocity, sliding }: Body): boolean {
  return (
    footing === 'floor' || (footing === 'edge' && velocity.y <= 0 && (hit.normal.y > PERCH_Y || sliding > 0))
  );
}

/** Ends a flight on what the body touches, which must be able to carry it. */
export function land(body: Body, contact: Hit, rules: Rules): void {
  const { position, velocity, floor } = body;
  standOn(body, position, contact, rules);
  noteContact(body.touchdown, position, velocity, floor);
  body.surface = 'ground';
  body.mode = 'ground';
  body.sliding = 0;
  body.drift.set(0, 0, 0);
  velocity.y = -(velocity.x * floor.x + velocity.z * floor.z) / floor.y;
}

function slideDown(body: Body, rules: Rules): void {
  if (body.sliding === 0) {
    noteContact(body.touchdown, body.position, body.velocity, hit.normal);
    body.surface = 'steep';
  }
  body.sliding = SLIDE_MEMORY;
  body.floor.copy(hit.normal);
  // Sliding straight along the slope would turn a run into a climb.
  upright.copy(hit.normal).y = 0;
  clip(rules.motion, upright.normalize());
  clip(body.velocity, upright);
}
