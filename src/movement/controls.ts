import { InputError, quote } from '../settings/input-error.js';

/** How many numbers a game's own modes have, as input and as memory. */
export const SLOTS = 4;

/** What the player is doing now. Whatever is left out is released. */
export interface Input {
  /** World `[x, z]`. Its length, up to 1, is a share of full speed. */
  move?: readonly number[];
  /** −1 to 1: steers a glide or a swim down or up. */
  pitch?: number;
  /** Held buttons. A jump starts on the press; a glide lasts while it is held in the air. */
  jump?: boolean;
  sprint?: boolean;
  glide?: boolean;
  /** A yaw in radians to face, whichever way it moves. */
  face?: number | null;
  /** Up to four numbers for a game's own modes. */
  custom?: readonly number[];
}

/** Input as a step is given it: complete, and with the stick no longer than 1. */
export type HeldInput = Readonly<Required<Input>>;

export class Controls implements HeldInput {
  x = 0;
  z = 0;
  pitch = 0;
  jump = false;
  sprint = false;
  glide = false;
  aims = false;
  aim = 0;
  readonly custom: number[] = new Array(SLOTS).fill(0);

  get move(): number[] {
    return [this.x, this.z];
  }

  get face(): number | null {
    return this.aims ? this.aim : null;
  }

  get released(): boolean {
    return this.x === 0 && this.z === 0;
  }

  read(input: Input): this {
    if (typeof input !== 'object' || input === null)
      throw fault('input', 'an object such as { move: [0, 1] }', input);
    const { move, pitch = 0, face, custom } = input;
    const x = move ? move[0] : 0;
    const z = move ? move[1] : 0;
    const length = Math.sqrt(x * x + z * z);
    if (!(length < Infinity) || (move && move.length !== 2))
      throw fault('move', 'two finite numbers [x, z]', move);
    if (!Number.isFinite(pitch)) throw fault('pitch', 'a number from -1 to 1', input.pitch);
    if (!Number.isFinite(face ?? 0)) throw fault('face', 'a yaw in radians, or null', face);
    if (custom && !(custom.length <= SLOTS && custom.every(Number.isFinite))) {
      throw fault('custom', `up to ${SLOTS} finite numbers`, custom);
    }
    // Rounding leaves such values as sin(π) on a stick that is meant to be at rest.
    const scale = length < 1e-9 ? 0 : 1 / Math.max(1, length);
    this.x = x * scale;
    this.z = z * scale;
    this.pitch = Math.min(1, Math.max(-1, pitch));
    this.jump = Boolean(input.jump);
    this.sprint = Boolean(input.sprint);
    this.glide = Boolean(input.glide);
    this.aims = typeof face === 'number';
    this.aim = face ?? 0;
    for (let i = 0; i < SLOTS; i++) this.custom[i] = custom?.[i] ?? 0;
    return this;
  }

  copy(other: Controls): this {
    this.x = other.x;
    this.z = other.z;
    this.pitch = other.pitch;
    this.jump = other.jump;
    this.sprint = other.sprint;
    this.glide = other.glide;
    this.aims = other.aims;
    this.aim = other.aim;
    for (let i = 0; i < SLOTS; i++) this.custom[i] = other.custom[i];
    return this;
  }

  equals(other: Controls): boolean {
    for (let i = 0; i < SLOTS; i++) if (this.custom[i] !== other.custom[i]) return false;
    const buttons = this.jump === other.jump && this.sprint === other.sprint && this.glide === other.glide;
    const aim = this.aims === other.aims && this.aim === other.aim;
    return buttons && aim && this.x === other.x && this.z === other.z && this.pitch === other.pitch;
  }
}

function fault(name: string, expected: string, value: unknown): InputError {
  return new InputError(`${name}: expected ${expected}, got ${quote(value)}`);
}
