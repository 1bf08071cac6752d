import { InputError, quote, unknownName } from '../settings/input-error.js';
import { INPUT_CODECS } from './input-kinds.js';
import {
  type HeldInput,
  INPUTS,
  type Input,
  type InputDeclaration,
  type InputKind,
  isReleased,
} from './inputs.js';

/** Each takes a bit of a mask. */
const MAX_BUTTONS = 30;

interface InputField {
  readonly name: string;
  readonly codec: (typeof INPUT_CODECS)[InputKind];
  /** Where its numbers begin. */
  readonly at: number;
  /** Its bit in a mask of buttons; 0 for any other kind. */
  readonly bit: number;
}

/** Where each declared input lies in a row of numbers. */
export class InputLayout {
  readonly fields: readonly InputField[];
  readonly size: number;
  /** Room to check input in, so that a bad one changes nothing. */
  readonly draft: Float64Array;
  private readonly bits = new Map<string, number>();

  constructor(declaration: InputDeclaration) {
    let size = 0;
    this.fields = Object.entries(declaration).map(([name, kind]) => {
      const field = {
        name,
        codec: INPUT_CODECS[kind],
        at: size,
        bit: kind === 'button' ? 1 << this.bits.size : 0,
      };
      if (kind === 'button') this.bits.set(name, field.bit);
      size += field.codec.size;
      return field;
    });
    if (this.bits.size > MAX_BUTTONS) throw new InputError(`moves: they have over ${MAX_BUTTONS} buttons`);
    this.size = size;
    this.draft = new Float64Array(size);
  }

  bitOf(button: string): number {
    const bit = this.bits.get(button);
    if (bit !== undefined) return bit;
    if (this.fields.some(({ name }) => name === button))
      throw new InputError(
        `${quote(button)} has no presses: declare it as a "button", or read it from the input`,
      );
    throw new InputError(unknownName('button', String(button), [...this.bits.keys()]));
  }
}

const OUR_LAYOUT = new InputLayout(INPUTS);

/** Ours come first in every layout. */
const CLIMB_AT = OUR_LAYOUT.fields.find(({ name }) => name === 'climb')?.at as number;

/** The input of one tick. It is kept as a row of numbers too, since the predictors compare it many times a tick. */
export class InputState {
  readonly numbers: Float64Array;
  /** The same by name, as moves read it. */
  readonly held: HeldInput;
  /** The buttons that are down, as a mask. */
  buttons = 0;
  readonly #layout: InputLayout;

  constructor(layout = OUR_LAYOUT) {
    const numbers = new Float64Array(layout.size);
    this.#layout = layout;
    this.numbers = numbers;
    this.held = Object.fromEntries(
      layout.fields.map(({ name, codec, at }) => [name, codec.unpack(numbers, at)]),
    ) as HeldInput;
  }

  /** Whether the stick is at rest. */
  get released(): boolean {
    return isReleased(this.held);
  }

  /** Checks what a game has given. Keys that nothing declares are the game's own affair. */
  read(input: Input): this {
    if (typeof input !== 'object' || input === null)
      throw new InputError(`input: expected an object such as { move: [0, 1] }, got ${quote(input)}`);
    const { fields, draft } = this.#layout;
    for (let i = 0; i < fields.length; i++) {
      const { name, codec, at } = fields[i];
      const given = input[name as keyof Input];
      if (!codec.pack(given, draft, at))
        throw new InputError(`${name}: expected ${codec.expected}, got ${quote(given)}`);
    }
    return this.take(draft);
  }

  copy(other: InputState): this {
    return this.take(other.numbers);
  }

  equals({ numbers }: InputState): boolean {
    for (let i = 0; i < numbers.length; i++) if (this.numbers[i] !== numbers[i]) return false;
    return true;
  }

  /** Sets the stick as it is given, unchecked. It is the first input of every layout. */
  setStick({ x, z }: { readonly x: number; readonly z: number }): void {
    const move = this.held.move as number[];
    this.numbers[0] = move[0] = x;
    this.numbers[1] = move[1] = z;
  }

  getStick<T extends { x: number; z: number }>(target: T): T {
    target.x = this.numbers[0];
    target.z = this.numbers[1];
    return target;
  }

  /** Holds `climb`, whatever the game has given. */
  holdClimb(): this {
    this.numbers[CLIMB_AT] = 1;
    (this.held as Input).climb = true;
    return this;
  }

  /** Sets which buttons are down, by a mask. */
  setButtons(buttons: number): void {
    if (buttons === this.buttons) return;
    for (const { at, bit } of this.#layout.fields) if (bit !== 0) this.numbers[at] = buttons & bit ? 1 : 0;
    this.unpack();
  }

  private take(numbers: Float64Array): this {
    let same = true;
    for (let i = 0; same && i < numbers.length; i++) same = Object.is(this.numbers[i], numbers[i]);
    if (same) return this;
    this.numbers.set(numbers);
    this.unpack();
    return this;
  }

  private unpack(): void {
    const { fields } = this.#layout;
    const held = this.held as Record<string, unknown>;
    this.buttons = 0;
    for (let i = 0; i < fields.length; i++) {
      const { name, codec, at, bit } = fields[i];
      held[name] = codec.unpack(this.numbers, at, held[name] as number[]);
      if (this.numbers[at] === 1) this.buttons |= bit;
    }
  }
}

/** The bit of `jump`, which is the first button of every layout. */
export const JUMP_BIT = OUR_LAYOUT.bitOf('jump');
