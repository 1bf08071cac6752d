import { Vector3 } from 'three';
import { advanceSpring, createSpring } from '../../math/smoothing.js';
import { createHit } from '../../world/collider.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PlanPoint } from './foot-transform.js';
import { MIN_NORMAL_Y } from './foothold.js';

/** Seconds. */
const HALF_LIFE = 0.05;
/** Metres from the centre at which the ground is traced. */
const SPREAD = 0.3;
/** Metres up and down that it is traced. */
const RANGE = 0.5;
const DOWN = new Vector3(0, -2 * RANGE, 0);
/** East, west, north and south, as x and z. */
const AROUND = [1, 0, -1, 0, 0, 1, 0, -1];

const hit = createHit();
const from = new Vector3();
const heights = new Float64Array(4);

/**
 * The ground as a plane that changes smoothly. A capsule stands clear of a slope and bumps over each stair;
 * on this plane the feet reach the slope, and stairs are a ramp.
 */
export class GroundPlane {
  readonly state = {
    /** Metres of the plane above the character's position. */
    height: createSpring(HALF_LIFE),
    /** Its rise for each metre along world x. */
    gradeX: createSpring(HALF_LIFE),
    /** The same along world z. */
    gradeZ: createSpring(HALF_LIFE),
    /** The character's position in the last step. */
    last: new Vector3(),
    /** Whether it was on the ground then. */
    grounded: false,
  };

  advance(frame: MotionFrame): void {
    const { height, gradeX, gradeZ, last } = this.state;
    const { position, mode } = frame.signals;
    const grounded = mode === 'ground';
    height.goal = gradeX.goal = gradeZ.goal = 0;
    const follows = grounded && frame.settings.groundIk;
    if (follows) this.measure(frame);
    if (follows && this.state.grounded) {
      // The plane stays where it is in the world while the capsule moves over it.
      frame.platformDelta.move(last);
      const rise = gradeX.value * (position.x - last.x) + gradeZ.value * (position.z - last.z);
      height.value = Math.min(RANGE, Math.max(-RANGE, height.value + rise - (position.y - last.y)));
    }
    this.state.grounded = grounded;
    last.copy(position);
    advanceSpring(height, frame);
    advanceSpring(gradeX, frame);
    advanceSpring(gradeZ, frame);
  }

  /** Its world height at a point's x and z. */
  heightAt(point: PlanPoint): number {
    const { height, gradeX, gradeZ, last } = this.state;
    return last.y + height.value + gradeX.value * (point.x - last.x) + gradeZ.value * (point.z - last.z);
  }

  private measure({ signals: { position }, probe }: MotionFrame): void {
    let found = 0;
    let sum = 0;
    for (let i = 0; i < 4; i++) {
      from.x = position.x + SPREAD * AROUND[2 * i];
      from.y = position.y + RANGE;
      from.z = position.z + SPREAD * AROUND[2 * i + 1];
      const stands = probe.raycast(from, DOWN, hit) && hit.normal.y > MIN_NORMAL_Y;
      heights[i] = stands ? hit.point.y - position.y : Number.NaN;
      if (stands) found++;
      if (stands) sum += heights[i];
    }
    // Beside a ledge or a wall, a side with nothing to stand on is taken as level with the rest.
    const mean = found > 0 ? sum / found : 0;
    for (let i = 0; i < 4; i++) if (Number.isNaN(heights[i])) heights[i] = mean;
    this.state.height.goal = mean;
    this.state.gradeX.goal = (heights[0] - heights[1]) / (2 * SPREAD);
    this.state.gradeZ.goal = (heights[2] - heights[3]) / (2 * SPREAD);
  }
}
