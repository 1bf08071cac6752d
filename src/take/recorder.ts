import { DEGREE, wrapAngle } from '../math/angles.js';
import type { PlayerInput } from './cast.js';
import { inOrder } from './playback.js';
import type { InputEntry, Take } from './take.js';

/** Seconds that a recording may last. */
export const MAX_RECORDING = 15 * 60;

type Held = Required<Omit<InputEntry, 't' | 'impulse' | 'play'>>;

const RELEASED: Held = {
  move: [0, 0],
  pitch: 0,
  jump: false,
  sprint: false,
  glide: false,
  interact: false,
  face: null,
  camera: null,
};

/** Writes live input into a take. Only the take is ever played, so a recording is exactly what was seen. */
export class Recorder {
  readonly take: Take & { input: InputEntry[] };
  private readonly held: Held;

  /** Starts a copy of a take that ends at `time`. */
  constructor(from: Take, time: number) {
    const input = inOrder(from.input).filter(({ t }) => t <= time + 1e-9);
    this.take = { ...from, duration: time, input };
    this.held = input.reduce<Held>((held, entry) => Object.assign(held, entry), { ...RELEASED });
  }

  /** Notes what has changed, to act from the tick that starts at `tick`, and makes the take last until `until`. */
  write(input: PlayerInput, tick: number, until: number): void {
    const { take, held } = this;
    const { move = RELEASED.move, pitch = 0, jump = false, sprint = false, glide = false } = input;
    const now: Held = {
      move: move.map((axis) => round(axis, 1e4)),
      pitch: round(pitch, 100),
      jump,
      sprint,
      glide,
      interact: input.interact ?? false,
      face: degrees(input.face, 100),
      camera: degrees(input.camera, 1),
    };
    const changes = Object.entries(now).filter(([key, value]) => `${value}` !== `${held[key as keyof Held]}`);
    if (changes.length > 0) {
      // Rounded down, since an entry acts from the first tick at or after it.
      const t = Math.max(Math.floor(tick * 1e4 + 1e-6) / 1e4, take.input.at(-1)?.t ?? 0);
      take.input.push({ t, ...Object.fromEntries(changes) });
      Object.assign(held, now);
    }
    take.duration = until;
  }
}

function round(value: number, parts: number): number {
  return Math.round(value * parts) / parts + 0;
}

function degrees(yaw: number | null | undefined, parts: number): number | null {
  return typeof yaw === 'number' ? round(wrapAngle(yaw) / DEGREE, parts) : null;
}
