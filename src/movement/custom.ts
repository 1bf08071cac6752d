import { Vector3 } from 'three';
import { InputError } from '../settings/input-error.js';
import type { Body, Mode } from './body.js';
import type { Controls, HeldInput } from './controls.js';
import { leavesGround } from './ground.js';
import type { Rules } from './rules.js';

/** What a game's own mode sees of the body. */
export interface ModeBody {
  /** Which of the built-in modes carries and animates it. */
  readonly mode: Mode;
  readonly position: Readonly<Vector3>;
  /** The mode's to change. On the ground, an upward part takes off. */
  readonly velocity: Vector3;
  /** Radians. */
  readonly yaw: number;
  /** Four numbers for timers, fuel and the like. They start at 0. */
  readonly memory: number[];
}

/** A game's own way of moving, such as a jet pack or a slide. */
export interface CustomMode {
  readonly name: string;
  /**
   * Is asked on every tick. To take the tick, change the velocity (gravity included) and return true.
   * The predictors call it too, so it must keep all its state in `body.memory` and have no other effect.
   */
  drive(body: ModeBody, input: HeldInput, dt: number): boolean;
}

const before = new Vector3();

/** Lets the first of the game's modes that wants the tick set its motion. False if none does. */
export function driveCustom(body: Body, controls: Controls, rules: Rules): boolean {
  const { velocity } = body;
  body.custom = -1;
  for (let i = 0; i < rules.modes.length; i++) {
    before.copy(velocity);
    if (!rules.modes[i].drive(body, controls, rules.dt)) continue;
    if (!Number.isFinite(velocity.lengthSq())) {
      velocity.copy(before);
      throw new InputError(`mode "${rules.modes[i].name}" set a velocity that is not finite`);
    }
    body.custom = i;
    if (body.mode === 'ground' && leavesGround(body, before.y)) {
      body.beginFlight();
    }
    rules.motion.addVectors(before, velocity).multiplyScalar(rules.dt / 2);
    return true;
  }
  return false;
}
