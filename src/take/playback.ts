import { Character, type Director } from '../character/character.js';
import { type Preset, resolvePreset } from '../character/settings.js';
import { DEGREE } from '../math/angles.js';
import { TICK_RATE } from '../movement/body.js';
import type { Input } from '../movement/controls.js';
import type { Cast, PlayerInput } from './cast.js';
import { castCompanion } from './companion-cast.js';
import { castHerd } from './herd-cast.js';
import { readLevel } from './level.js';
import { Stage } from './stage.js';
import type { InputEntry, Take } from './take.js';

/** Plays a take on a character of its own. */
export class Playback {
  readonly stage: Stage;
  readonly character: Character;
  readonly casts: readonly Cast[];
  private live?: PlayerInput;
  private readonly entries: InputEntry[];
  private next = 0;
  private jumpHeld = false;
  private jumpTick = -1;
  private readonly input: PlayerInput = {};

  /** `preset` is laid over the take's own. */
  constructor(
    readonly take: Take,
    preset?: Preset,
  ) {
    this.stage = new Stage(readLevel(take.level));
    this.entries = (take.input ?? []).toSorted((a, b) => a.t - b.t);
    this.character = new Character({
      world: this.stage.world,
      preset: resolvePreset(preset, resolvePreset(take.preset)),
      position: take.start?.position,
      yaw: (take.start?.yaw ?? 0) * DEGREE,
    });
    this.casts = [castCompanion, castHerd].flatMap((cast) => cast(take, this.stage, this.character) ?? []);
  }

  configure(preset: Preset): void {
    this.character.configure(preset);
    for (const cast of this.casts) cast.configure(this.character.settings);
  }

  /** Runs on to a time, which must not be earlier than the last. `live` input takes the place of the take's. */
  playTo(time: number, live?: PlayerInput): void {
    this.live = live;
    this.character.playTo(time, this.director);
    for (const cast of this.casts) cast.present(time);
  }

  /** The stage is moved tick by tick, so that the frame rate leaves no trace. */
  private readonly director: Director = {
    inputAt: (time) => this.live ?? this.inputAt(time),
    beforeTick: (time, input) => {
      this.stage.moveTo(Math.round(time * TICK_RATE + 1) / TICK_RATE);
      return this.casts.reduce((given: Input, cast) => cast.beforeTick(time, given), input);
    },
    afterTick: (time) => {
      for (const cast of this.casts) cast.afterTick(time);
    },
  };

  private readonly inputAt = (time: number): PlayerInput => {
    const { entries, input } = this;
    // The allowance is for times such as 0.1 + 0.2, which mean a tick and miss it by a rounding error.
    for (; this.next < entries.length && entries[this.next].t <= time + 1e-9; this.next++) {
      const entry = entries[this.next];
      input.move = entry.move ?? input.move;
      if (entry.jump && !this.jumpHeld) this.jumpTick = Math.ceil(entry.t * TICK_RATE - 1e-6);
      this.jumpHeld = entry.jump ?? this.jumpHeld;
      input.sprint = entry.sprint ?? input.sprint;
      input.glide = entry.glide ?? input.glide;
      input.pitch = entry.pitch ?? input.pitch;
      if (entry.face !== undefined) input.face = entry.face === null ? null : entry.face * DEGREE;
      input.interact = entry.interact ?? input.interact;
      if (entry.camera !== undefined) input.camera = entry.camera === null ? null : entry.camera * DEGREE;
      if (entry.impulse) this.character.impulse(entry.impulse);
    }
    // A press lasts for its own tick, however soon it is let go.
    input.jump = this.jumpHeld || time * TICK_RATE <= this.jumpTick + 1e-6;
    return input;
  };
}
