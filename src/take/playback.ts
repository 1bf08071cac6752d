import type { Object3D, Vector3 } from 'three';
import type { BlendSet } from '../animation/blend-set.js';
import { Character, type CharacterSnapshot, type Director } from '../character/character.js';
import { type Preset, resolvePreset } from '../character/settings.js';
import type { Tracker } from '../character/tracker.js';
import { DEGREE } from '../math/angles.js';
import { TICK_RATE } from '../movement/body.js';
import type { Input } from '../movement/controls.js';
import type { Avatar } from '../rig/avatar.js';
import { InputError } from '../settings/input-error.js';
import type { Collider } from '../world/world.js';
import type { Cast, PlayerInput } from './cast.js';
import { castCompanion } from './companion-cast.js';
import { castHerd } from './herd-cast.js';
import { readLevel } from './level.js';
import { Stage } from './stage.js';
import type { InputEntry, Take } from './take.js';

/** Seconds in which no platform can make half a turn. */
const WINDING_STEP = 0.2;

/** The input that the entries so far have left in force. */
interface Cursor {
  next: number;
  jumpHeld: boolean;
  jumpTick: number;
  input: PlayerInput;
}

export interface PlaybackSnapshot {
  time: number;
  cursor: Cursor;
  character: CharacterSnapshot;
  casts: unknown[];
}

/** When each stage that a playback has used was last moved to. */
const stageTimes = new WeakMap<Stage, { time: number }>();

/** Plays a take on a character of its own. */
export class Playback {
  readonly character: Character;
  readonly casts: readonly Cast[];
  /** Seconds: the instant last played to. */
  time = 0;
  private collider?: Collider;
  private entries: readonly InputEntry[];
  private cursor: Cursor = { next: 0, jumpHeld: false, jumpTick: -1, input: {} };
  private readonly staged: { time: number };

  /** `preset` is laid over the take's own. A stage may be taken over from a playback that is done with it. */
  constructor(
    public take: Take,
    preset?: Preset,
    readonly stage: Stage = new Stage(readLevel(take.level)),
  ) {
    this.staged = stageTimes.get(stage) ?? { time: 0 };
    if (stageTimes.has(stage)) this.windStage(0);
    stageTimes.set(stage, this.staged);
    this.entries = inOrder(take.input);
    this.character = new Character({
      world: this.stage.world,
      preset: resolvePreset(preset, resolvePreset(take.preset)),
      position: take.start?.position,
      yaw: (take.start?.yaw ?? 0) * DEGREE,
    });
    this.casts = [castCompanion, castHerd].flatMap((cast) => cast(take, this.stage, this.character) ?? []);
  }

  /** For queries of the level that must leave the character's own alone. */
  get ground(): Collider {
    this.collider ??= this.stage.world.createCollider();
    return this.collider;
  }

  /** Whose signals are shown. */
  get subject(): Character | Tracker {
    return this.character;
  }

  /** Carries the player's avatar. */
  get object(): Object3D {
    return this.character.object;
  }

  /** Seconds: when the first tick that hasn't been run starts. New input can act from then. */
  get nextTick(): number {
    return this.character.controller.state.body.steps / TICK_RATE;
  }

  /** Where the body last came down, or last met a wall. */
  lastContact(kind: 'touchdown' | 'wall'): Vector3 | null {
    return this.character.controller.state.body[kind].position;
  }

  dress(avatar: Avatar, clips: BlendSet): void {
    this.character.setAvatar(avatar, clips);
  }

  configure(preset: Preset): void {
    this.character.configure(preset);
    for (const cast of this.casts) cast.configure(this.character.settings);
  }

  /** Carries on in a take that is the same as its own up to now. Entries added to its `input` later are played too. */
  follow(take: Take & { input: readonly InputEntry[] }): void {
    this.take = take;
    this.entries = take.input;
  }

  /** Runs on to a time, which must not be earlier than the last. */
  playTo(time: number): void {
    this.time = time;
    this.character.playTo(time, this.director);
    for (const cast of this.casts) cast.present(time);
  }

  snapshot(): PlaybackSnapshot {
    return {
      time: this.time,
      cursor: structuredClone(this.cursor),
      character: this.character.snapshot(),
      casts: this.casts.map((cast) => cast.snapshot()),
    };
  }

  /** Goes to a snapshot of any playback of the same take, settings and avatar. */
  restore({ time, cursor, character, casts }: PlaybackSnapshot): void {
    this.windStage(character.controller.state.body.steps);
    this.cursor = structuredClone(cursor);
    this.character.restore(character);
    for (const [i, cast] of this.casts.entries()) cast.restore(casts[i]);
    this.playTo(time);
  }

  /** Leaves the platforms as that many ticks would: with their velocity, and their count of whole turns. */
  private windStage(ticks: number): void {
    const { stage, staged } = this;
    const before = Math.max(0, ticks - 1) / TICK_RATE;
    while (stage.level.platforms.length > 0 && Math.abs(before - staged.time) > WINDING_STEP)
      this.moveStage(staged.time + Math.sign(before - staged.time) * WINDING_STEP);
    this.moveStage(before);
    if (ticks > 0) this.moveStage(ticks / TICK_RATE);
    else stage.world.update(1);
  }

  /** A take outlives a blend set, so a clip that the present one lacks is passed over. */
  private gesture(clip: string | null): void {
    try {
      if (clip === null) this.character.stopPlaying();
      else this.character.play(clip);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }

  private moveStage(time: number): void {
    this.staged.time = time;
    this.stage.moveTo(time);
  }

  /** The stage is moved tick by tick, so that the frame rate leaves no trace. */
  private readonly director: Director = {
    inputAt: (time) => this.inputAt(time),
    beforeTick: (time, input) => {
      this.moveStage(Math.round(time * TICK_RATE + 1) / TICK_RATE);
      return this.casts.reduce((given: Input, cast) => cast.beforeTick(time, given), input);
    },
    afterTick: (time) => {
      for (const cast of this.casts) cast.afterTick(time);
    },
  };

  private readonly inputAt = (time: number): PlayerInput => {
    const { entries, cursor } = this;
    const { input } = cursor;
    // The allowance is for times such as 0.1 + 0.2, which mean a tick and miss it by a rounding error.
    for (; cursor.next < entries.length && entries[cursor.next].t <= time + 1e-9; cursor.next++) {
      const entry = entries[cursor.next];
      input.move = entry.move ?? input.move;
      if (entry.jump && !cursor.jumpHeld) cursor.jumpTick = Math.ceil(entry.t * TICK_RATE - 1e-6);
      cursor.jumpHeld = entry.jump ?? cursor.jumpHeld;
      input.sprint = entry.sprint ?? input.sprint;
      input.glide = entry.glide ?? input.glide;
      input.pitch = entry.pitch ?? input.pitch;
      if (entry.face !== undefined) input.face = entry.face === null ? null : entry.face * DEGREE;
      input.interact = entry.interact ?? input.interact;
      if (entry.camera !== undefined) input.camera = entry.camera === null ? null : entry.camera * DEGREE;
      if (entry.impulse) this.character.impulse(entry.impulse);
      if (entry.play !== undefined) this.gesture(entry.play);
    }
    // A press lasts for its own tick, however soon it is let go.
    input.jump = cursor.jumpHeld || time * TICK_RATE <= cursor.jumpTick + 1e-6;
    return input;
  };
}

export function inOrder<T extends { t: number }>(entries: readonly T[] = []): T[] {
  return entries.toSorted((a, b) => a.t - b.t);
}
