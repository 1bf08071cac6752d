import { Vector3 } from 'three';
import type { Body, Contact } from '../movement/body.js';
import type { EventDetector } from './run-ahead.js';
import type { Wall } from './signals.js';

/** Seconds ahead that a wall is reported. */
export const WALL_HORIZON = 1;
/** Two contacts in a row whose normals agree this well are one slide along one wall. */
const SAME_WALL = 0.95;

export function createWall(): Wall {
  return { time: 0, point: new Vector3(), confidence: 1, normal: new Vector3(), speed: 0 };
}

/** Watches for a wall other than the one that the body is already sliding along. */
export class WallDetector implements EventDetector {
  at = Infinity;
  horizon = WALL_HORIZON;
  readonly found = createWall();
  private readonly touching = new Vector3();

  get searching(): boolean {
    return this.at === Infinity;
  }

  begin({ wall }: Body): void {
    if (wall.happened) this.touching.copy(wall.normal);
    else this.touching.set(0, 0, 0);
  }

  inspect(body: Body): void {
    const { wall } = body;
    // Pressed into a corner, it meets both walls on every step, and neither of them hard.
    const fresh =
      wall.normal.dot(this.touching) < SAME_WALL && (wall.fraction > 0 || this.touching.lengthSq() === 0);
    if (wall.happened && fresh) {
      this.at = body.steps - 1 + Math.max(1e-6, wall.fraction);
      describeWall(wall, this.found);
    }
    this.begin(body);
  }
}

export function describeWall({ position, normal, speed }: Contact, target: Wall): Wall {
  target.point.copy(position);
  target.normal.copy(normal);
  target.speed = speed;
  return target;
}
