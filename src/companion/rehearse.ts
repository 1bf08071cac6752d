import { Vector3 } from 'three';
import { flatDistance } from '../navigation/clearance.js';
import type { Route } from '../navigation/route.js';
import { NEVER } from './passage.js';
import { Course, pilot } from './pilot.js';
import type { Scene } from './scene.js';

const DT = 1 / 60;
/** Metres between the bodies that a safe move keeps. */
export const SAFE_GAP = 0.03;

const body = { position: new Vector3(), velocity: new Vector3() };
const course = new Course();
const wish = new Vector3();
const player = new Vector3();

/** What came of the last rehearsal. */
export const rehearsed = {
  /** The least metres between the bodies. */
  gap: 0,
  /** Seconds until they were first too near, or `NEVER`. */
  clash: 0,
};

/** Plays a move through against the player's passage for some seconds, after a delay. True if it is safe. */
export function rehearse(scene: Scene, route: Route, from: Course, seconds: number, delay = 0): boolean {
  const { position, velocity } = body;
  const { movement } = scene.character.settings;
  const { contact, passage } = scene;
  position.copy(scene.position);
  velocity.copy(scene.velocity).y = 0;
  course.next = from.next;
  course.pace = from.pace;
  course.runsOn = from.runsOn;
  // Bodies that already touch only have to get no nearer.
  const safe = Math.min(SAFE_GAP, flatDistance(position, scene.playerPosition) - contact - 0.005);
  rehearsed.gap = rehearsed.clash = NEVER;
  for (let time = DT; time <= seconds; time += DT) {
    if (time <= delay) wish.set(0, 0, 0);
    else pilot(body, route, course, movement, wish);
    const brakes = wish.lengthSq() === 0;
    const rate = brakes
      ? movement.braking + movement.brakingFriction * velocity.length()
      : movement.acceleration;
    wish.sub(velocity).clampLength(0, rate * DT);
    position.addScaledVector(velocity, DT).addScaledVector(wish, DT / 2);
    velocity.add(wish);
    passage.at(time, player);
    if (Math.abs(player.y - position.y) >= movement.height) continue;
    const gap = flatDistance(position, player) - contact;
    rehearsed.gap = Math.min(rehearsed.gap, gap);
    if (gap < safe) rehearsed.clash = Math.min(rehearsed.clash, time);
  }
  return rehearsed.clash === NEVER;
}
