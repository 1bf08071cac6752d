import { Vector3 } from 'three';
import { flatDistance } from '../navigation/clearance.js';
import type { Route } from '../navigation/route.js';
import { NEVER, SAMPLE } from './passage.js';
import { Course, pilot } from './pilot.js';
import type { Scene } from './scene.js';

const DT = SAMPLE / 2;
/** Metres between the bodies that a safe move keeps. */
const SAFE_GAP = 0.03;

const body = { position: new Vector3(), velocity: new Vector3() };
const course = new Course();
const wish = new Vector3();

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
  // In plain numbers, since V8 allocates for each fraction that crosses a call it doesn't inline.
  for (let step = 1; step * DT <= seconds; step++) {
    if (step * DT <= delay) wish.set(0, 0, 0);
    else pilot(body, route, course, movement, wish);
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    const brakes = wish.x === 0 && wish.z === 0;
    const rate = brakes ? movement.braking + movement.brakingFriction * speed : movement.acceleration;
    const x = wish.x - velocity.x;
    const z = wish.z - velocity.z;
    const share = Math.min(1, (rate * DT) / (Math.sqrt(x * x + z * z) + 1e-12));
    position.x += (velocity.x + (x * share) / 2) * DT;
    position.z += (velocity.z + (z * share) / 2) * DT;
    velocity.x += x * share;
    velocity.z += z * share;
    const before = passage.points[Math.min(passage.count - 1, step >> 1)];
    const after = passage.points[Math.min(passage.count - 1, (step + 1) >> 1)];
    if (Math.abs(after.y - position.y) >= movement.height) continue;
    const gap =
      Math.sqrt(((before.x + after.x) / 2 - position.x) ** 2 + ((before.z + after.z) / 2 - position.z) ** 2) -
      contact;
    rehearsed.gap = Math.min(rehearsed.gap, gap);
    if (gap < safe) rehearsed.clash = Math.min(rehearsed.clash, step * DT);
  }
  return rehearsed.clash === NEVER;
}
