import { Character } from '../character/character.js';
import { type Preset, resolvePreset, type Settings } from '../character/settings.js';
import { DEGREE } from '../math/angles.js';
import { TICK, TICK_RATE } from '../movement/body.js';
import { readLevel } from '../take/level.js';
import { LevelInstance } from '../take/level-instance.js';

/** How the lean answers three standard moves on a flat floor, at a run. */
export interface Response {
  /** Seconds from the start of a turn of 1 rad/s until the lean is half the balance angle. Null if not within 2 s. */
  delay: number | null;
  /** Degrees: the greatest lean while the stick is flicked ±45° at 3, 4 and 6 Hz, once it has settled. */
  swing: number;
  /** The same for a thumb that trembles too little to count as flicks, so that only the lean's own window steadies it. */
  tremble: number;
}

const FLICK_RATES = [3, 4, 6];
/** Seconds. */
const LONGEST = 2;
/** m/s sideways: ±2° at the default run. */
const TREMBLE = 0.175;

let floor: LevelInstance | undefined;

/** The same lean, for less work: the windows that it doesn't read are as short as can be. */
export function leanAlone(preset: Preset): Settings {
  const brief = { window: 0.01 };
  return resolvePreset(
    { history: { forwardLean: brief, facing: brief, attitude: brief } },
    resolvePreset(preset),
  );
}

export function measureResponse(preset: Preset): Response {
  floor ??= new LevelInstance(readLevel('flat'));
  const settings = leanAlone(preset);
  const { runSpeed, gravity } = settings.movement;
  const character = new Character({ world: floor.world, preset: settings });
  const { signals } = character;
  const input = { move: [0, 1] };
  const steer = (yaw: number): void => {
    input.move[0] = Math.sin(yaw);
    input.move[1] = Math.cos(yaw);
    character.update(TICK, input);
  };
  character.teleport([0, 0, 0], 0, [0, 0, runSpeed]);
  for (let tick = 0; tick < TICK_RATE; tick++) steer(0);
  const running = character.snapshot();

  const half = Math.atan(runSpeed / gravity) / 2;
  let delay: number | null = null;
  for (let tick = 0; tick < LONGEST * TICK_RATE && delay === null; tick++) {
    const before = signals.lean;
    steer(tick * TICK);
    if (signals.lean >= half) delay = (tick + (half - before) / (signals.lean - before)) * TICK;
  }

  const greatest = (yawAt: (cycles: number) => number): number => {
    let most = 0;
    for (const hz of FLICK_RATES) {
      character.restore(running);
      for (let tick = 0; tick < LONGEST * TICK_RATE; tick++) {
        steer(yawAt(tick * TICK * hz));
        if (tick >= 1.25 * TICK_RATE) most = Math.max(most, Math.abs(signals.lean) / DEGREE);
      }
    }
    return most;
  };
  return {
    delay,
    swing: greatest((cycles) => (Math.floor(2 * cycles + 0.5 + 1e-9) % 2 ? -45 : 45) * DEGREE),
    tremble: greatest((cycles) => Math.atan(TREMBLE / runSpeed) * Math.sin(2 * Math.PI * cycles)),
  };
}
