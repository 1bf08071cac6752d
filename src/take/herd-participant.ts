import * as z from 'zod';
import type { Character } from '../character/character.js';
import type { Settings } from '../character/settings.js';
import { LIMITS } from '../herd/checks.js';
import { Herd, type HerdLayout, type HerdSnapshot } from '../herd/herd.js';
import { type AnimalRow, rowsOf } from '../herd/rows.js';
import type { Input } from '../movement/inputs.js';
import { InputError } from '../settings/input-error.js';
import { list, record } from '../settings/json-file.js';
import type { LevelInstance } from './level-instance.js';
import type { Participant } from './participant.js';

/** What a take says of the herd. */
export interface HerdScript {
  herd?: HerdLayout;
}

/** What a frame says of it: `[x, z, vx, vz]` for each elk and each wolf, in a fixed order. */
export interface HerdFrame {
  herd?: AnimalRow[];
  wolves?: AnimalRow[];
}

const coordinate = z.number().min(-LIMITS.far).max(LIMITS.far);
const point = z.tuple([coordinate, coordinate]);

export const HERD_KEYS = {
  herd: record({
    count: z.int().min(0).max(LIMITS.elk),
    center: point,
    radius: z.number().min(0).max(LIMITS.far),
    seed: z.int(),
    positions: list(point, LIMITS.elk),
    wolves: list(
      record({ position: point, speed: z.number().min(0).max(LIMITS.wolfSpeed).optional() }),
      LIMITS.wolves,
    ),
  })
    .partial()
    .optional(),
};

/** A take's elk and wolves. The elk flee the player, who doesn't feel them. */
export class HerdParticipant implements Participant {
  readonly herd: Herd;
  private readonly threats;

  constructor(layout: HerdLayout, { level, landscape }: LevelInstance, player: Character) {
    // The body itself, since what the player shows between ticks depends on the frame rate.
    this.threats = [player.simulation.state.body.position];
    const terrain = { boxes: level.boxes, water: level.water, landscape };
    try {
      this.herd = new Herd({ ...layout, terrain, settings: player.settings.herd });
    } catch (error) {
      throw error instanceof InputError ? new InputError(`herd.${error.message}`, { cause: error }) : error;
    }
  }

  beforeTick(time: number, input: Input): Input {
    this.herd.stepPast(time, this.threats);
    return input;
  }

  afterTick(): void {}

  present(time: number): void {
    this.herd.showAt(time);
  }

  configure(settings: Settings): void {
    this.herd.configure(settings.herd);
  }

  describe(): HerdFrame {
    return { herd: rowsOf(this.herd.elk), wolves: rowsOf(this.herd.wolves) };
  }

  snapshot(): HerdSnapshot {
    return this.herd.snapshot();
  }

  restore(snapshot: unknown): void {
    this.herd.restore(snapshot as HerdSnapshot);
  }
}

export function createHerdParticipant(
  take: HerdScript,
  levelInstance: LevelInstance,
  player: Character,
): Participant | null {
  return take.herd ? new HerdParticipant(take.herd, levelInstance, player) : null;
}
