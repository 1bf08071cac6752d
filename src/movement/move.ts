import type { Vector3 } from 'three';
import type { WorldQueries } from '../world/queries.js';
import type { MoveAction, MoveAnimation, MoveBody, Stance } from './body.js';
import type { DeclaredInputs, HeldInput, InputDeclaration, InputValues } from './inputs.js';
import type { MoveTraversal } from './move-traversal.js';
import type { MovementSettings } from './settings.js';

/** A type with no fields. */
type Nothing = Record<never, never>;

/** What a move works with in one step. The object is reused. */
export interface MoveContext<Inputs extends InputDeclaration = Nothing> {
  readonly body: MoveBody;
  readonly input: HeldInput & Readonly<DeclaredInputs<Inputs>>;
  /** Seconds in this step: 1/120, and after a landing what remained of the step before. */
  readonly dt: number;
  readonly settings: MovementSettings;
  /** Metres of water above a floating body's position. */
  readonly floatDepth: number;
  /** The level as it is at the end of this step. Other characters are no part of it. */
  readonly world: WorldQueries;
  /** The name of the move that took the last step; null after a teleport. */
  readonly lastMove: string | null;
  /** For a move that `drives` by it, the metres to move in this step. It starts at zero. */
  readonly displacement: Vector3;
  /** The size to collide at. It starts as the settings'. The capsule shrinks at once, and grows when there is room. */
  readonly capsule: { radius: number; height: number };
  /** What the walking, air and swimming speeds are multiplied by in this step. It starts at 1. */
  speedScale: number;
  /** It starts as `stand`. Set it to `crouch` in `update` for the crouch's capsule, speed and clips. */
  stance: Stance;
  readonly animation: MoveAnimation;
  readonly action: MoveAction;
  readonly traversal: MoveTraversal;
  /** For a move that brakes exactly, the seconds into this step at which it comes to rest. It starts as `dt`. */
  timeToRest: number;
  /** Whether a `button` went down in this step, and no move has consumed it. */
  pressed(button: 'jump' | (keyof Inputs & string)): boolean;
  /** The same, and swallows the press, so that no move sees it after this. */
  consume(button: 'jump' | (keyof Inputs & string)): boolean;
  /** Sets the body's yaw, and has the character face that way instead of along its path. */
  face(yaw: number): void;
  /** Has a hit's `platform` carry the body into the next step, wherever it is. With none, nothing carries it. */
  ride(platform: number | undefined): void;
}

/**
 * A way of moving, such as a wall-slide or a dash. In each step every move's `update` runs, and then the first
 * move that can takes the step. A game's come before walking, falling, gliding and swimming.
 *
 * The predictors run the same functions ahead on a copy of the state. So a move keeps all that it remembers in
 * `state`, and has no other effect.
 */
export interface Move<State extends object = object, Inputs extends InputDeclaration = InputDeclaration> {
  /** `signals.customMode` while it has the step. */
  readonly name: string;
  /** The kind of each input that it adds. They are given beside `move` and `jump`, in code and in takes. */
  readonly inputs?: Inputs;
  /**
   * Its fields, with the values that they start at: numbers, booleans, strings, and vectors, lists or objects of
   * those. Each character has a copy. Moves that name the same object share that copy.
   */
  readonly state?: State;
  /** Files of its own clips, by the names that it shows them by: where each is, or its bytes. */
  readonly clips?: Readonly<Record<string, string | URL | ArrayBuffer | Uint8Array>>;
  /**
   * What its `step` sets. With `velocity`, the default, the body moves by its mean velocity over the step, and
   * with `displacement` by that; both collide with the level. With `position` the move puts the body in its
   * place, through anything, and the velocity follows from that.
   */
  readonly drives?: 'velocity' | 'displacement' | 'position';
  /** Runs in every step, whichever move takes it: for timers, for swallowing a button, or for a sudden push. */
  update?(context: MoveContext<Inputs>, state: State): void;
  /** Whether it takes this step. A move without it only updates. */
  canStart?(context: MoveContext<Inputs>, state: State): boolean;
  /** Is asked instead if it took the last step. The default is `canStart`. */
  canContinue?(context: MoveContext<Inputs>, state: State): boolean;
  /** Runs before its first step. */
  start?(context: MoveContext<Inputs>, state: State): void;
  /** Gravity is the move's to apply. On the ground, an upward velocity takes off. */
  step?(context: MoveContext<Inputs>, state: State): void;
  /** Runs when another move takes over, or a teleport ends it. */
  end?(context: MoveContext<Inputs>, state: State): void;
}

/** Any move, whatever it declares. */
// biome-ignore lint/suspicious/noExplicitAny: its functions take its own state and inputs, which no wider type does
export type AnyMove = Move<any, any>;

/** Returns the move as it is. It lets TypeScript infer the types of its inputs and its state. */
export function defineMove<State extends object = Nothing, const Inputs extends InputDeclaration = Nothing>(
  move: Move<State, Inputs>,
): Move<State, Inputs> {
  return move;
}

type InputNames<Moves> = Moves extends { inputs?: infer Inputs } ? keyof Inputs : never;
type KindOf<Moves, Name> = Moves extends { inputs?: infer Inputs } ? Inputs[Name & keyof Inputs] : never;

// biome-ignore lint/suspicious/noExplicitAny: unlike `unknown`, it lets in a game's interface that extends `Input`
type AnyInputs = Record<string, any>;

/** The inputs that some moves add. */
export type MoveInputs<Moves> =
  string extends InputNames<Moves>
    ? AnyInputs
    : { [Name in InputNames<Moves>]?: InputValues[KindOf<Moves, Name> & keyof InputValues] };
