import type { BlendSet } from '../../src/animation/blend-set/blend-set.js';
import { DEGREE } from '../../src/math/angles.js';
import type { Signals } from '../../src/prediction/signals.js';
import { type PlayEntry, runPlay } from '../../src/take/clip-script.js';
import { readLevel } from '../../src/take/level.js';
import type { Level } from '../../src/take/level-data.js';
import { formatTake, type InputEntry } from '../../src/take/take.js';
import { Rehearsal } from '../../src/testing/rehearsal.js';

type Held = Omit<InputEntry, 't' | 'custom' | 'camera' | 'impulse' | 'play'>;

/** Seconds between the pilot's decisions. */
const BEAT = 1 / 20;
const PATIENCE = 30;

/** Plays a level as a player would, by watching the character, and writes down its input as a take. */
export class Pilot {
  private readonly run: Rehearsal;
  private readonly input: InputEntry[] = [];
  private held: Required<Held> = {
    move: [0, 0],
    pitch: 0,
    face: null,
    jump: false,
    crouch: false,
    climb: false,
    stance: null,
    sprint: false,
    glide: false,
    interact: false,
  };

  constructor(
    private readonly start: { position: number[]; yaw: number },
    private readonly level: Level | string = 'playground',
  ) {
    this.run = new Rehearsal({ level: readLevel(level), ...start, yaw: (start.yaw * Math.PI) / 180 });
  }

  /** Gives it the clips whose root motion it will play. */
  withClips(clips: BlendSet): this {
    this.run.character.actions.library.use(clips, null);
    return this;
  }

  /** Begins a clip. */
  play(entry: (signals: Signals) => PlayEntry): this {
    const { signals, character } = this.run;
    const play = entry(signals);
    this.input.push({ t: Number(signals.time.toFixed(2)), play });
    runPlay(play, character.actions);
    return this;
  }

  until(done: (signals: Signals) => boolean, input: (signals: Signals) => Held): this {
    const { signals } = this.run;
    const began = signals.time;
    while (!done(signals)) {
      if (signals.time - began > PATIENCE)
        throw new Error(`The pilot is stuck at ${signals.position.toArray()}`);
      const wanted = input(signals);
      if (wanted.move) wanted.move = wanted.move.map((axis) => Math.round(axis * 1000) / 1000 + 0);
      const changes = Object.entries(wanted).filter(
        ([key, value]) => `${value}` !== `${this.held[key as keyof Held]}`,
      );
      if (changes.length > 0)
        this.input.push({ t: Number(signals.time.toFixed(2)), ...Object.fromEntries(changes) });
      this.held = { ...this.held, ...wanted };
      const { face } = this.held;
      this.run.hold({ ...this.held, face: face === null ? null : face * DEGREE }, BEAT);
    }
    return this;
  }

  hold(seconds: number, input: Held): this {
    const end = this.run.signals.time + seconds - 1e-6;
    return this.until(
      ({ time }) => time >= end,
      () => input,
    );
  }

  /** Runs to within a metre of a place. The stick swings round at `rate` radians a second. */
  goTo(x: number, z: number, stick = 1, rate = 1.8): this {
    let yaw = this.run.signals.facing + this.run.signals.moveAngle;
    return this.until(
      ({ position }) => Math.hypot(x - position.x, z - position.z) < 1,
      ({ position }) => {
        const gap = Math.atan2(x - position.x, z - position.z) - yaw;
        yaw += Math.min(rate * BEAT, Math.max(-rate * BEAT, Math.atan2(Math.sin(gap), Math.cos(gap))));
        return { move: toward(yaw, stick) };
      },
    );
  }

  toText(): string {
    const { start, input, level } = this;
    const duration = Number(this.run.signals.time.toFixed(2));
    return formatTake({ format: 'forestep-take', version: 1, duration, level, start, input });
  }
}

export function toward(yaw: number, length = 1): number[] {
  return [length * Math.sin(yaw), length * Math.cos(yaw)];
}
