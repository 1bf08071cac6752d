import { Character } from '../character/character.js';
import { type Preset, SETTINGS } from '../character/settings.js';
import { DEGREE } from '../math/angles.js';
import type { Input } from '../movement/controls.js';
import { resolve } from '../settings/declare.js';
import type { MeshWorld } from '../world/mesh-world.js';
import { type Level, readLevel, worldOf } from './level.js';
import type { InputEntry, Take } from './take.js';

/** Plays a take on a character of its own. */
export class Playback {
  readonly level: Required<Level>;
  readonly world: MeshWorld;
  readonly character: Character;
  private readonly entries: InputEntry[];
  private next = 0;
  private readonly input: Input = {};

  /** `preset` is laid over the take's own. */
  constructor(
    readonly take: Take,
    preset?: Preset,
  ) {
    this.level = readLevel(take.level);
    this.world = worldOf(this.level);
    this.entries = (take.input ?? []).toSorted((a, b) => a.t - b.t);
    this.character = new Character({
      world: this.world,
      preset: resolve(SETTINGS, preset, resolve(SETTINGS, take.preset)),
      position: take.start?.position,
      yaw: (take.start?.yaw ?? 0) * DEGREE,
    });
  }

  /** Runs on to a time, which must not be earlier than the last. */
  playTo(time: number): void {
    this.character.playTo(time, this.inputAt);
  }

  private readonly inputAt = (time: number): Input => {
    const { entries, input } = this;
    // The allowance is for times such as 0.1 + 0.2, which mean a tick and miss it by a rounding error.
    for (; this.next < entries.length && entries[this.next].t <= time + 1e-9; this.next++) {
      const entry = entries[this.next];
      input.move = entry.move ?? input.move;
      input.jump = entry.jump ?? input.jump;
      input.sprint = entry.sprint ?? input.sprint;
    }
    return input;
  };
}
