import { Vector3 } from 'three';
import { InputError, quote } from '../../settings/input-error.js';
import type { Mode } from '../body.js';
import { CUSTOM_SLOTS, type HeldInput } from '../inputs.js';
import { type AnyMove, defineMove } from '../move.js';
import { turnToInput } from './accelerate.js';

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

/** A game's own way of moving that only sets a velocity, such as a jet pack. A `Move` can do more. */
export interface CustomMode {
  readonly name: string;
  /**
   * Is asked on every tick. To take the tick, change the velocity (gravity included) and return true.
   * The predictors call it too, so it must keep all its state in `body.memory` and have no other effect.
   */
  drive(body: ModeBody, input: HeldInput, dt: number): boolean;
}

const velocityBefore = new Vector3();

/** A move for each mode. They share one memory. */
export function movesOfModes(modes: readonly CustomMode[]): AnyMove[] {
  if (!Array.isArray(modes)) throw new InputError(`modes: expected a list of modes, got ${quote(modes)}`);
  const state = { memory: new Array<number>(CUSTOM_SLOTS).fill(0) };
  return modes.map((mode: CustomMode, i) => {
    if (typeof mode?.drive !== 'function')
      throw new InputError(`modes[${i}]: expected a name and a drive function`);
    return defineMove({
      name: mode.name,
      state,
      // A mode says whether it wants the step by taking it.
      canStart(context, { memory }) {
        const { body } = context;
        const { position, velocity, yaw } = body;
        velocityBefore.copy(velocity);
        if (body.mode === 'ground' || body.mode === 'air') turnToInput(context);
        if (
          !mode.drive(
            { mode: body.mode, position, velocity, yaw: body.yaw, memory },
            context.input,
            context.dt,
          )
        ) {
          body.yaw = yaw;
          return false;
        }
        if (Number.isFinite(velocity.lengthSq())) return true;
        velocity.copy(velocityBefore);
        throw new InputError(`mode "${mode.name}" set a velocity that is not finite`);
      },
    });
  });
}
