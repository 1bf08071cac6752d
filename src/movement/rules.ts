import { Vector3 } from 'three';
import { DEGREE } from '../math/angles.js';
import type { Collider, World } from '../world/world.js';
import { TICK } from './body.js';
import type { MovementSettings } from './settings.js';

/** What a step works with besides the body and the input: the settings, the level, and the tick in hand. */
export class Rules {
  readonly collider: Collider;
  settings!: MovementSettings;
  /** The least upward part that the normal of walkable ground has. */
  minFloorY = 0;
  /** Metres that walkable ground may rise or fall in a metre. */
  maxGrade = 0;
  /** Seconds that the tick in hand covers. */
  dt = TICK;
  /** Metres that the body would move in this tick if nothing were in its way. */
  readonly motion = new Vector3();

  constructor(world: World, settings: MovementSettings) {
    this.collider = world.createCollider();
    this.configure(settings);
  }

  configure(settings: MovementSettings): void {
    this.settings = settings;
    // The allowance keeps a ramp of exactly the limit walkable when its mesh has rounded it.
    this.minFloorY = Math.cos(settings.maxSlope * DEGREE) - 1e-5;
    this.maxGrade = Math.tan(settings.maxSlope * DEGREE);
  }
}
