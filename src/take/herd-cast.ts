import * as z from 'zod';
import type { Character } from '../character/character.js';
import type { Settings } from '../character/settings.js';
import { LIMITS } from '../herd/checks.js';
import { Herd, type HerdLayout, type HerdSnapshot } from '../herd/herd.js';
import { type Row, rowsOf } from '../herd/rows.js';
import type { Input } from '../movement/controls.js';
import { InputError } from '../settings/input-error.js';
import { record } from '../settings/json-file.js';
import type { Cast } from './cast.js';
import type { Stage } from './stage.js';

/** What a take says of the herd. */
export interface HerdScript {
  herd?: HerdLayout;
}

/** What a frame says of it: `[x, z, vx, vz]` for each elk and each wolf, in a fixed order. */
export interface HerdFrame {
  herd?: Row[];
  wolves?: Row[];
}

const coordinate = z.number().min(-LIMITS.far).max(LIMITS.far);
const point = z.tuple([coordinate, coordinate]);

export const HERD_KEYS = {
  herd: record({
    count: z.int().min(0).max(LIMITS.elk),
    center: point,
    radius: z.number().min(0).max(LIMITS.far),
    seed: z.int(),
    positions: z.array(point).max(LIMITS.elk),
    wolves: z
      .array(record({ position: point, speed: z.number().min(0).max(LIMITS.wolfSpeed).optional() }))
      .max(LIMITS.wolves),
  })
    .partial()
    .optional(),
};

/** A take's elk and wolves. The elk flee the player, who doesn't feel them. */
export class HerdCast implements Cast {
  readonly herd: Herd;
  private readonly threats;

  constructor(layout: HerdLayout, { level, landscape }: Stage, player: Character) {
    // The body itself, since what the player shows between ticks depends on the frame rate.
    this.threats = [player.controller.state.body.position];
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

export function castHerd(take: HerdScript, stage: Stage, player: Character): Cast | null {
  return take.herd ? new HerdCast(take.herd, stage, player) : null;
}
