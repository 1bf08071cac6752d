import { Vector3 } from 'three';
import { TURN } from '../math/angles.js';
import { type Clearance, distanceToLeg, flatDistance } from './clearance.js';

const PROBES = 16;
/**
 * The share of the distance between two touches that must be free round their middle, for them to face each
 * other. Across a door it is a half, and across the corner of a room 0.35 at the most.
 */
const FACING = 0.42;

const touches = Array.from({ length: PROBES }, () => new Vector3());
const middle = new Vector3();

/** Whether a point is within `near` metres of a door or corridor: a way through, narrower than `width`. */
export function isAtBottleneck(clearance: Clearance, point: Vector3, width: number, near: number): boolean {
  let count = 0;
  for (let i = 0; i < PROBES; i++) {
    const yaw = (i * TURN) / PROBES;
    if (clearance.probe(point, width * Math.sin(yaw), width * Math.cos(yaw)))
      touches[count++].copy(clearance.touched);
  }
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < i; j++) {
      const gap = flatDistance(touches[i], touches[j]);
      if (gap > width || gap < 2 * clearance.walker.radius) continue;
      if (distanceToLeg(point, touches[i], touches[j]) > near) continue;
      middle.lerpVectors(touches[i], touches[j], 0.5).y = point.y;
      if (!clearance.overlaps(middle, FACING * gap)) return true;
    }
  }
  return false;
}
