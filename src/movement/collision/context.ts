import { Vector3 } from 'three';
import { DEGREE } from '../../math/angles.js';
import { PlatformDelta } from '../../math/platform-delta.js';
import type { BodyCollider } from '../../world/body-collider.js';
import type { Collider } from '../../world/collider.js';
import type { World } from '../../world/world.js';
import { colliderOf } from '../../world/world-collider.js';
import { TICK } from '../body.js';
import { floatDepthOf, type MovementSettings } from '../settings.js';

/** What collision works with besides the body: the settings, the level, and the step in hand. */
export class CollisionContext {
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
  /** How a platform moved the body in this step. */
  readonly platformDelta = new PlatformDelta();
  /** Seconds that this step covers. */
  dt = TICK;
  /** Metres that the body would move in this step if nothing were in its way. */
  readonly displacement = new Vector3();

  constructor(
    readonly world: World,
    settings: MovementSettings,
  ) {
    this.collider = colliderOf(world);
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
