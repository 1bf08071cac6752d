/** How many numbers `Input.custom` holds. */
export const CUSTOM_SLOTS = 4;

/** The value that a move is given for each kind of input. */
export interface InputValues {
  /** Down or up. A press is seen by a tick, however soon it is let go. */
  button: boolean;
  /** Down or up, as it is at each tick. */
  hold: boolean;
  /** From −1 to 1. */
  axis: number;
  /** Any finite number. */
  number: number;
  /** World `[x, z]`, no longer than 1. */
  stick: readonly number[];
  /** Radians in code and degrees in a take, or null. */
  yaw: number | null;
  /** Up to four finite numbers. */
  numbers: readonly number[];
  /** One of the game's own names, or null. */
  name: string | null;
}

export type InputKind = keyof InputValues;

/** Inputs by name. Their checks, copies, comparisons and entries in a take all come from this. */
export type InputDeclaration = { readonly [name: string]: InputKind };

/** The values of declared inputs. */
export type DeclaredInputs<Declaration extends InputDeclaration> = {
  -readonly [Name in keyof Declaration]: InputValues[Declaration[Name]];
};

export const INPUTS = {
  /** World `[x, z]`. Its length, up to 1, is a share of full speed. */
  move: 'stick',
  /** −1 to 1: steers a glide or a swim down or up. */
  pitch: 'axis',
  /** Held. A jump starts on the press. */
  jump: 'button',
  /** Held: runs at the sprinting speed. */
  sprint: 'hold',
  /** Held: glides while it is in the air. */
  glide: 'hold',
  /** Held: crouches. It stands again when this is released and there is room. */
  crouch: 'hold',
  /** Held: vaults, mantles or takes the ladder that it meets. */
  climb: 'hold',
  /** Held: the name of one of the blend set's stances, such as `sword`. */
  stance: 'name',
  /** A yaw in radians to face, whichever way it moves. */
  face: 'yaw',
  /** Up to four numbers for a game's own modes. */
  custom: 'numbers',
} as const satisfies InputDeclaration;

/** What the player is doing now. Whatever is left out is released. */
export interface Input extends Partial<DeclaredInputs<typeof INPUTS>> {}

/** Input as a step is given it: complete, and with the stick no longer than 1. */
export type HeldInput = Readonly<Required<Omit<Input, Later>> & Pick<Input, Later>>;

/** A step is always given these too. They are optional in the type, which a program may fill in by hand. */
type Later = 'crouch' | 'stance' | 'climb';

/** Whether the stick is at rest. */
export function isReleased({ move }: HeldInput): boolean {
  return move[0] === 0 && move[1] === 0;
}
