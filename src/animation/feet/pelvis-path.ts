import { Vector3 } from 'three';
import { advanceSpring, createSpring, HALFWAY } from '../../math/smoothing.js';
import { GroundPathPoint } from '../../prediction/ground-path.js';
import { createHit } from '../../world/collider.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PlanPoint } from './foot-transform.js';
import { MIN_NORMAL_Y } from './foothold.js';

/** Seconds in which the level follows the path, and the surface under the body is followed. */
const HALF_LIFE = { level: 0.085, surface: 0.05 };
/** m/s of climb or descent above which it is followed more closely, or a crest would be cut by half a leg. */
const STEEP_CLIMB = 2.5;
/** The moments whose heights are averaged, as shares of the spring's lag. */
const MOMENTS = [0.3, 1, 1.7];
/** The seconds ahead at which the hips must clear the ground, and the most m/s² that they are lifted with for that. */
const CREST = { times: [0.2, 0.16, 0.12, 0.09, 0.06, 0.03], acceleration: 70 };
/** Metres above and below the position within which the surface is traced. */
const RANGE = 0.5;
/** Metres: the radius of the capsule is taken to be no more, where it tells how far that stands clear of a slope. */
const RADIUS = 0.6;
const DOWN = new Vector3(0, -2 * RANGE, 0);

const hit = createHit();
const from = new Vector3();
const ahead = new GroundPathPoint();

/**
 * The level that the pelvis rides over. The capsule bumps over each stair and stands clear of a slope. This follows
 * its predicted path smoothly and with no delay, so stairs are a ramp, and a kerb is begun before it is met.
 */
export class PelvisPath {
  readonly state = {
    /** Metres of that level above the position. On the ground, its velocity is the level's own, in the world. */
    height: createSpring(HALF_LIFE.level),
    /** The rise of the surface under the body for each metre along world x. */
    gradeX: createSpring(HALF_LIFE.surface),
    /** The same along world z. */
    gradeZ: createSpring(HALF_LIFE.surface),
    /** Metres of that surface above the position. */
    surface: 0,
    /** Metres that the level may be below the path, before the hips are too low over it. */
    slack: 1,
    /** The position in the last step. */
    last: new Vector3(),
    /** The m/s at which it was climbing then. */
    climb: 0,
    /** Whether it followed the ground then. */
    follows: false,
  };

  advance(frame: MotionFrame): void {
    const { state } = this;
    const { height, gradeX, gradeZ, last } = state;
    const { position, velocity, mode } = frame.signals;
    height.goal = gradeX.goal = gradeZ.goal = state.surface = 0;
    const follows =
      mode === 'ground' && frame.settings.groundIk && (this.traceSurface(frame) || state.follows);
    height.halfLife = HALF_LIFE.level;
    if (follows) this.aim(frame);
    if (follows && state.follows) {
      frame.platformDelta.move(last);
      height.value -= position.y - last.y;
      this.clearCrest(frame);
    } else if (follows !== state.follows) {
      height.velocity += follows ? velocity.y : -state.climb;
    }
    state.follows = follows;
    state.climb = velocity.y;
    last.copy(position);
    advanceSpring(height, frame);
    advanceSpring(gradeX, frame);
    advanceSpring(gradeZ, frame);
  }

  /** The world height at a point of the plane of the surface under the body. */
  surfaceAt(point: PlanPoint): number {
    const { surface, gradeX, gradeZ, last } = this.state;
    return last.y + surface + gradeX.value * (point.x - last.x) + gradeZ.value * (point.z - last.z);
  }

  private traceSurface({ signals: { position }, probe }: MotionFrame): boolean {
    const { state } = this;
    from.copy(position).y += RANGE;
    if (!probe.raycast(from, DOWN, hit) || hit.normal.y <= MIN_NORMAL_Y) return false;
    state.gradeX.goal = -hit.normal.x / hit.normal.y;
    state.gradeZ.goal = -hit.normal.z / hit.normal.y;
    // Any more of a gap is that of an edge, on which it is the capsule's own height that counts.
    state.surface = Math.max(hit.point.y - position.y, RADIUS * (1 - 1 / hit.normal.y));
    return true;
  }

  /** A rock that is crossed in a moment hardly moves the level. Legs that are too short to straddle it vault it. */
  private clearCrest(frame: MotionFrame): void {
    const { height, slack } = this.state;
    const rate = HALFWAY / height.halfLife;
    for (let i = 0; i < CREST.times.length; i++) {
      ahead.time = CREST.times[i];
      frame.predictGround(ahead);
      const lack =
        ahead.position.y - frame.signals.position.y - slack - height.value - height.velocity * ahead.time;
      if (lack <= 0) continue;
      const acceleration = Math.min(CREST.acceleration, (2 * lack) / (ahead.time * ahead.time));
      height.goal = Math.max(
        height.goal,
        height.value + (acceleration + 2 * rate * height.velocity) / (rate * rate),
      );
    }
  }

  private aim(frame: MotionFrame): void {
    const { height, surface } = this.state;
    height.halfLife = HALF_LIFE.level / Math.max(1, Math.abs(height.velocity) / STEEP_CLIMB);
    // A critically damped spring trails a ramp by these seconds, so it is given the path that far ahead.
    const lag = (2 * height.halfLife) / HALFWAY;
    height.goal = surface;
    for (let i = 0; i < MOMENTS.length; i++) {
      ahead.time = MOMENTS[i] * lag;
      frame.predictGround(ahead);
      height.goal += (ahead.position.y - frame.signals.position.y) / MOMENTS.length;
    }
  }
}
