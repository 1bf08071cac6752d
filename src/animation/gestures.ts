import { advanceSpring, createSpring } from '../math/smoothing.js';
import type { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import { InputError, quote, unknownName } from '../settings/input-error.js';
import type { Motion } from './blend-set.js';
import { BlendSpace } from './blend-space.js';
import type { Cue } from './cue.js';
import { type BodyPart, overlay } from './overlay.js';
import { SpacePlayer } from './space-player.js';

export interface PlayClipOptions {
  /** `upper`, the default, leaves the hips and the legs to the movement. */
  body?: BodyPart;
  /** Whether it repeats until it is stopped. The default is what the blend set says of the clip. */
  loop?: boolean;
  /** Seconds of the clip in a second. The default is 1. */
  speed?: number;
}

const ONE_SAMPLE = new BlendSpace('cartesian', [[0]]);
const FADE = { in: 0.06, out: 0.08 };

class Slot {
  /** Empty if there has been none. */
  clip = '';
  body: BodyPart = 'upper';
  loop = false;
  speed = 1;
  time = 0;
  playing = false;
  readonly share = createSpring(FADE.in);
}

/** Clips that the game plays over the movement, such as a wave. A new one fades in as the last fades out. */
export class Gestures {
  readonly state = { slots: [new Slot(), new Slot(), new Slot()], newest: 0 };
  private readonly players = new Map<string, SpacePlayer>();

  constructor(
    private readonly motions: ReadonlyMap<string, Motion>,
    private readonly build: Build,
  ) {}

  /** The name of the clip that is playing, or null. */
  get playing(): string | null {
    const slot = this.state.slots[this.state.newest];
    return slot.playing ? slot.clip : null;
  }

  /** Whether a clip has more say over the legs than the movement has. */
  get hasLegs(): boolean {
    const { slots } = this.state;
    for (let i = 0; i < slots.length; i++)
      if (slots[i].body === 'whole' && slots[i].share.value > 0.5) return true;
    return false;
  }

  play(name: string, { body = 'upper', loop, speed = 1 }: PlayClipOptions): void {
    const motion = this.motions.get(name);
    if (!motion) throw new InputError(`play: ${unknownName('clip', String(name), [...this.motions.keys()])}`);
    if (body !== 'upper' && body !== 'whole')
      throw new InputError(`body: expected "upper" or "whole", got ${quote(body)}`);
    if (!(speed > 0 && speed < Infinity))
      throw new InputError(`speed: expected a number above 0, got ${quote(speed)}`);
    const { state } = this;
    if (this.playing === name && state.slots[state.newest].body === body) return;
    this.stop();
    const shares = state.slots.map(({ share }) => share.value);
    state.newest = shares.indexOf(Math.min(...shares));
    // A single pose is held.
    const repeats = (loop ?? motion.loop) || motion.clip.duration === 0;
    Object.assign(state.slots[state.newest], {
      clip: name,
      body,
      loop: repeats,
      speed,
      time: 0,
      playing: true,
    });
  }

  stop(): void {
    for (const slot of this.state.slots) slot.playing = false;
  }

  advance(cue: Cue): void {
    const { slots } = this.state;
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i];
      if (!slot.playing && slot.share.value === 0) continue;
      const duration = this.motions.get(slot.clip)?.clip.duration ?? 0;
      slot.time += cue.dt * slot.speed;
      if (!slot.loop && slot.time >= duration) slot.playing = false;
      const ending = !slot.loop && slot.time > Math.max(0.7 * duration, duration - 2 * FADE.out * slot.speed);
      slot.share.goal = slot.playing && !ending && cue.settings.ownClips ? 1 : 0;
      slot.share.halfLife = slot.share.goal > 0 ? FADE.in : FADE.out;
      advanceSpring(slot.share, cue);
    }
  }

  layOver(pose: Pose, body: BodyPart): void {
    const { slots, newest } = this.state;
    for (let i = 1; i <= slots.length; i++) {
      const slot = slots[(newest + i) % slots.length];
      if (slot.share.value === 0 || slot.body !== body) continue;
      const player = this.playerOf(slot.clip);
      if (!player) continue;
      const { duration } = player.source.motions[0].clip;
      player.state.progress = slot.loop ? (slot.time / duration) % 1 : Math.min(1, slot.time / duration);
      overlay(pose, player, body, slot.share);
    }
  }

  /** A snapshot may name a clip of another blend set. */
  private playerOf(name: string): SpacePlayer | undefined {
    const motion = this.motions.get(name);
    if (motion && !this.players.has(name)) {
      const motions = [{ ...motion, loop: false, contacts: null }];
      this.players.set(name, new SpacePlayer({ space: ONE_SAMPLE, motions }, this.build, motion.additive));
    }
    return this.players.get(name);
  }
}
