import { advanceSpring, createSpring } from '../../math/smoothing.js';
import type { Pose } from '../../rig/pose.js';
import type { Proportions } from '../../rig/rig.js';
import type { Motion } from '../blend-set/blend-set.js';
import { type BodyPart, blendLayer, HAS_LEGS } from '../blend-space/blend-layer.js';
import { BlendSpace } from '../blend-space/blend-space.js';
import { BlendSpacePlayer } from '../blend-space/player.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';

const ONE_SAMPLE = new BlendSpace('cartesian', [[0]]);
/** Half-lives, in seconds. */
const FADE = { in: 0.06, out: 0.08 };
/** The share of a clip that is played before it may begin to fade out. */
const LEAST_PLAYED = 0.7;

export class ClipSlot {
  /** Empty if there has been none. */
  clip = '';
  body: BodyPart = 'upper';
  loop = false;
  /** Seconds of the clip in a second. With 0, whoever plays it sets its time, and it doesn't end by itself. */
  speed = 1;
  /** Seconds into the clip. */
  time = 0;
  playing = false;
  /** Its share of its part of the body. */
  readonly share = createSpring(FADE.in);
}

/** Single clips over the movement. A new one fades in as the last fades out. */
export class ClipSlots {
  readonly state = {
    slots: [new ClipSlot(), new ClipSlot(), new ClipSlot()],
    /** The number of the slot that was begun last. */
    newest: 0,
  };
  private readonly players = new Map<string, BlendSpacePlayer>();

  constructor(
    readonly motions: ReadonlyMap<string, Motion>,
    private readonly proportions: Proportions,
  ) {}

  /** The slot that is playing, or null. */
  get current(): ClipSlot | null {
    const slot = this.state.slots[this.state.newest];
    return slot.playing ? slot : null;
  }

  /** Fades out what is playing, and begins a clip in the slot that shows least. */
  begin(clip: string, body: BodyPart): ClipSlot {
    const { state } = this;
    this.stop();
    const shares = state.slots.map(({ share }) => share.value);
    state.newest = shares.indexOf(Math.min(...shares));
    return Object.assign(state.slots[state.newest], { clip, body, time: 0, playing: true });
  }

  stop(): void {
    const { slots } = this.state;
    for (let i = 0; i < slots.length; i++) slots[i].playing = false;
  }

  update({ contacts }: PoseContext, frame: MotionFrame): void {
    const { slots } = this.state;
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i];
      if (!slot.playing && slot.share.value === 0) continue;
      const duration = this.motions.get(slot.clip)?.clip.duration ?? 0;
      const ends = !slot.loop && slot.speed > 0;
      slot.time += frame.dt * slot.speed;
      if (ends && slot.time >= duration) slot.playing = false;
      const ending =
        ends && slot.time > Math.max(LEAST_PLAYED * duration, duration - 2 * FADE.out * slot.speed);
      slot.share.goal = slot.playing && !ending && frame.settings.ownClips ? 1 : 0;
      slot.share.halfLife = slot.share.goal > 0 ? FADE.in : FADE.out;
      advanceSpring(slot.share, frame);
      contacts.posed ||= slot.body === 'whole' && slot.share.value > HAS_LEGS;
    }
  }

  /** Blends in the slots of one part of the body, oldest first. */
  blendInto(pose: Pose, body: BodyPart): void {
    const { slots, newest } = this.state;
    for (let i = 1; i <= slots.length; i++) {
      const slot = slots[(newest + i) % slots.length];
      if (slot.share.value === 0 || slot.body !== body) continue;
      const player = this.playerOf(slot.clip);
      if (!player) continue;
      const { duration } = player.source.motions[0].clip;
      const progress = duration > 0 ? slot.time / duration : 0;
      player.state.progress = slot.loop ? progress % 1 : Math.min(1, progress);
      blendLayer(pose, player, body, slot.share);
    }
  }

  /** A snapshot may name a clip of another blend set. */
  private playerOf(name: string): BlendSpacePlayer | undefined {
    const motion = this.motions.get(name);
    if (motion && !this.players.has(name)) {
      const motions = [{ ...motion, loop: false, contacts: null }];
      this.players.set(
        name,
        new BlendSpacePlayer({ space: ONE_SAMPLE, motions }, this.proportions, motion.additive),
      );
    }
    return this.players.get(name);
  }
}
