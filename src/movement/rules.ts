import { Vector3 } from 'three';
import { DEGREE } from '../math/angles.js';
import { Carry } from '../math/carry.js';
import type { BodyCollider } from '../world/body-collider.js';
import type { Collider, World } from '../world/world.js';
import { TICK } from './body.js';
import type { CustomMode } from './custom.js';
import type { MovementSettings } from './settings.js';

/** Metres of water above a floating body's position: it floats up to the shoulders. */
export function floatDepthOf({ height, radius }: MovementSettings): number {
  return 0.77 * Math.max(height, 2 * radius);
}

/** What a step works with besides the body and the input: the settings, the level, and the tick in hand. */
export class Rules {
  collider: Collider;
  /** The same collider, once there are other characters to bump into. */
  bodies: BodyCollider | null = null;
  settings!: MovementSettings;
  /** The least upward part that the normal of walkable ground has. */
  minFloorY = 0;
  /** Metres that walkable ground may rise or fall in a metre. */
  maxGrade = 0;
  /** Metres of water above a floating body's position. */
  floatDepth = 0;
  /** The body's time, in seconds, at which the platforms are where the world has them. */
  now = 0;
  /** How a platform moved the body in this tick. */
  readonly carry = new Carry();
  /** Seconds that the tick in hand covers. */
  dt = TICK;
  /** Metres that the body would move in this tick if nothing were in its way. */
  readonly motion = new Vector3();

  constructor(
    world: World,
    settings: MovementSettings,
    readonly modes: readonly CustomMode[] = [],
  ) {
    this.collider = world.createCollider();
    this.configure(settings);
  }

  configure(settings: MovementSettings): void {
    this.settings = settings;
    // The allowance keeps a ramp of exactly the limit walkable when its mesh has rounded it.
    this.minFloorY = Math.cos(settings.maxSlope * DEGREE) - 1e-5;
    this.floatDepth = floatDepthOf(settings);
    this.maxGrade = Math.tan(settings.maxSlope * DEGREE);
  }
}
