import { Vector3 } from 'three';
import { createHit, type Hit } from '../world/world.js';
import type { Body } from './body.js';
import { footingOf } from './footing.js';
import type { Rules } from './rules.js';
import { deflect, isHardest, MAX_SLIDES, noteContact } from './slide.js';

const TOLERANCE = 1e-3;
const hit = createHit();
const below = createHit();
const path = new Vector3();
const trial = new Vector3();
const wall = new Vector3();
const lastWall = new Vector3();

/** Carries the tick's horizontal motion over slopes and steps and along walls, or off a ledge. */
export function moveOnGround(body: Body, rules: Rules): void {
  const { position, velocity, floor } = body;
  const { motion, collider, settings } = rules;
  const distance = Math.sqrt(motion.x * motion.x + motion.z * motion.z);
  let left = 1;
  motion.y = velocity.y = 0;
  lastWall.set(0, 0, 0);

  for (let slide = 0; slide < MAX_SLIDES && motion.lengthSq() > 1e-20; slide++) {
    path.copy(motion).y = -motion.dot(floor) / floor.y;
    if (!collider.sweep(position, path, settings, hit)) {
      position.add(path);
      break;
    }
    position.addScaledVector(path, hit.fraction);
    motion.multiplyScalar(1 - hit.fraction);
    left *= 1 - hit.fraction;
    if (hit.normal.y >= rules.minFloorY) {
      floor.copy(hit.normal);
      body.supportY = hit.point.y;
    } else if (!stepUp(body, rules)) {
      // Steep slopes and sloping ceilings turn the body aside as an upright wall would.
      wall.copy(hit.normal).y = 0;
      if (wall.dot(motion) > -1e-14) wall.copy(motion).negate();
      wall.normalize();
      if (isHardest(body.wall, velocity, wall)) {
        noteContact(body.wall, position, velocity, wall);
        body.wall.fraction = 1 - left;
      }
      deflect(motion, wall, lastWall);
      deflect(velocity, wall, lastWall);
      velocity.y = motion.y = 0;
      lastWall.copy(wall);
    }
  }

  path.set(0, -(Math.max(settings.stepHeight, settings.radius) + distance * rules.maxGrade + TOLERANCE), 0);
  if (followGround(body, rules)) {
    velocity.y = -(velocity.x * floor.x + velocity.z * floor.z) / floor.y;
  } else {
    body.beginFlight();
    body.coyote = settings.coyoteTime;
  }
}

/** Lifts the body, carries it on and sets it down. False, with nothing changed, if that finds no step. */
function stepUp(body: Body, rules: Rules): boolean {
  const { motion, collider, settings } = rules;
  const highest = body.supportY + settings.stepHeight + TOLERANCE;
  if (hit.point.y > highest || highest <= body.position.y) return false;

  trial.copy(body.position);
  path.set(0, highest - trial.y, 0);
  trial.addScaledVector(path, collider.sweep(trial, path, settings, below) ? below.fraction : 1);
  const onward = collider.sweep(trial, motion, settings, below) ? below.fraction : 1;
  if (onward < 1e-6) return false;
  trial.addScaledVector(motion, onward);
  path.set(0, body.position.y - trial.y - TOLERANCE, 0);
  if (!collider.sweep(trial, path, settings, below) || below.point.y > highest) return false;
  trial.addScaledVector(path, below.fraction);
  if (!standOn(body, trial, below, rules)) return false;
  motion.multiplyScalar(1 - onward);
  return true;
}

/** Sets the body down on what lies within `path` below it. False if that is nothing it can stand on. */
function followGround(body: Body, rules: Rules): boolean {
  const { position } = body;
  const { radius, stepHeight } = rules.settings;
  if (!rules.collider.sweep(position, path, rules.settings, hit)) return false;
  const height = position.y;
  const drop = -path.y * hit.fraction;
  const mostDrop = -path.y - Math.max(0, radius - stepHeight);
  if (Math.min(drop, body.supportY - hit.point.y) > mostDrop) return false;
  trial.copy(position).y -= drop;
  if (!standOn(body, trial, hit, rules)) return false;
  if (drop > 1e-6 && hit.normal.y < 1 - 1e-12 && isOverDrop(position, rules)) {
    // The round end would roll the body down the lip, faster than it could fall. Feet stay level instead.
    position.y = Math.max(position.y, Math.min(height, hit.point.y));
    body.floor.set(0, 1, 0);
  }
  return true;
}

/** Whether there is no ground within a step below the centre of a body that touches at `hit`. */
function isOverDrop(position: Vector3, rules: Rules): boolean {
  const { radius, stepHeight } = rules.settings;
  const slopeGap = hit.normal.y >= rules.minFloorY ? radius * (1 / hit.normal.y - 1) : 0;
  trial.copy(position).y += radius;
  path.set(0, Math.min(hit.point.y - stepHeight, position.y - slopeGap) - TOLERANCE - trial.y, 0);
  return !rules.collider.raycast(trial, path, below) || below.normal.y < rules.minFloorY;
}

/** Puts the body at `position` if what it touches there can carry it. */
export function standOn(body: Body, position: Vector3, contact: Hit, rules: Rules): boolean {
  const footing = footingOf(position, contact, rules);
  if (footing === 'floor') body.floor.copy(contact.normal);
  else if (footing === 'edge') body.floor.set(0, 1, 0);
  else return false;
  body.position.copy(position);
  body.supportY = contact.point.y;
  body.platform = contact.platform;
  rules.collider.locate(body.platform, body.riding);
  return true;
}

/** Whether a game's own law, which found the body climbing at `climb`, has sent it up off the ground. */
export function leavesGround({ velocity, floor }: Body, climb: number): boolean {
  return velocity.y > Math.max(0, climb) && velocity.dot(floor) > 1e-6;
}

/** Leaves the ground. Running up a slope adds its climb, or a fast runner would land again at once. */
export function takeOff(body: Body, rules: Rules): void {
  const { velocity } = body;
  const { radius, jumpSpeed } = rules.settings;
  trial.copy(body.position).y += radius;
  path.set(0, -radius / Math.max(body.floor.y, 0.1) - TOLERANCE, 0);
  const onSlope =
    body.mode === 'ground' &&
    rules.collider.raycast(trial, path, below) &&
    below.normal.dot(body.floor) > 0.999;
  velocity.y = jumpSpeed + (onSlope ? Math.max(0, velocity.y) : 0);
  body.beginFlight();
  body.coyote = body.buffered = 0;
}
