import { InputError, quote } from '../settings/input-error.js';

/** What the player is doing now. Whatever is left out is released. */
export interface Input {
  /** World `[x, z]`. Its length, up to 1, is a share of full speed. */
  move?: readonly [x: number, z: number] | readonly number[];
  /** Held buttons. A jump starts on the press. */
  jump?: boolean;
  sprint?: boolean;
}

/** Input as the step reads it: checked, complete, and with the stick no longer than 1. */
export class Controls {
  x = 0;
  z = 0;
  jump = false;
  sprint = false;

  get released(): boolean {
    return this.x === 0 && this.z === 0;
  }

  read({ move, jump, sprint }: Input): this {
    const x = move ? move[0] : 0;
    const z = move ? move[1] : 0;
    const length = Math.sqrt(x * x + z * z);
    if (!(length < Infinity))
      throw new InputError(`move: expected two finite numbers [x, z], got ${quote(move)}`);
    // Rounding leaves such values as sin(π) on a stick that is meant to be at rest.
    const scale = length < 1e-9 ? 0 : 1 / Math.max(1, length);
    this.x = x * scale;
    this.z = z * scale;
    this.jump = Boolean(jump);
    this.sprint = Boolean(sprint);
    return this;
  }

  copy(other: Controls): this {
    this.x = other.x;
    this.z = other.z;
    this.jump = other.jump;
    this.sprint = other.sprint;
    return this;
  }

  equals(other: Controls): boolean {
    return (
      this.x === other.x && this.z === other.z && this.jump === other.jump && this.sprint === other.sprint
    );
  }
}
