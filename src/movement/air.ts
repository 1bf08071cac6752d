import { Vector3 } from 'three';
import { createHit } from '../world/world.js';
import type { Body } from './body.js';
import { footingOf, WALL_Y } from './footing.js';
import { standOn } from './ground.js';
import type { Rules } from './rules.js';
import { clip, deflect, MAX_SLIDES, noteContact } from './slide.js';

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

/** Carries the tick's motion through the air, along whatever it meets, until it lands. */
export function moveFreely(body: Body, rules: Rules): void {
  const { position, velocity } = body;
  const { motion } = rules;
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

    const footing = footingOf(position, hit, rules);
    const perches = footing === 'edge' && velocity.y <= 0 && hit.normal.y > PERCH_Y;
    const lands =
      footing === 'floor' || perches || (footing === 'edge' && body.sliding > 0 && velocity.y <= 0);
    if (lands) standOn(body, position, hit, rules);
    if (lands || (footing === 'steep' && body.sliding <= 0)) {
      // The velocity is the one at the tick's end, and the contact came earlier.
      upright.copy(velocity).y += rules.settings.gravity * rules.dt * left;
      noteContact(body.touchdown, position, upright, lands ? body.floor : hit.normal);
      body.touchdown.fraction = 1 - left;
      body.surface = lands ? 'ground' : 'steep';
    } else if (Math.abs(hit.normal.y) < WALL_Y && !body.wall.happened) {
      noteContact(body.wall, position, velocity, hit.normal);
      body.wall.fraction = 1 - left;
    }
    if (lands) {
      body.mode = 'ground';
      body.owed = rules.dt * left;
      body.sliding = 0;
      velocity.y = -(velocity.x * body.floor.x + velocity.z * body.floor.z) / body.floor.y;
      return;
    }
    if (footing === 'steep') {
      body.sliding = SLIDE_MEMORY;
      body.floor.copy(hit.normal);
      // Sliding straight along the slope would turn a run into a climb.
      upright.copy(hit.normal).y = 0;
      clip(motion, upright.normalize());
      clip(velocity, upright);
    }
    deflect(motion, hit.normal, lastNormal);
    deflect(velocity, hit.normal, lastNormal);
    lastNormal.copy(hit.normal);
  }
  body.apexY = Math.max(body.apexY, position.y);
}
