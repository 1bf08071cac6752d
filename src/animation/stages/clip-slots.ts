import { advanceSpring, createSpring } from '../../math/smoothing.js';
import { BODY_PARTS, type BodyPart } from '../../rig/bone-mask.js';
import type { Proportions } from '../../rig/rig.js';
import type { Motion } from '../blend-set/blend-set.js';
import { blendLayer, HAS_LEGS } from '../blend-space/blend-layer.js';
import { createClipPlayer } from '../blend-space/clip-player.js';
import type { BlendSpacePlayer } from '../blend-space/player.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';

/** Half-lives, in seconds. */
const FADE = { in: 0.06, out: 0.08 };

export class ClipSlot {
  /** Empty if there has been none. */
  clip = '';
  body: BodyPart = 'upper';
  /** Whether it loops by itself. If not, the move sets its time. */
  loop = false;
  /** Seconds into the clip. */
  time = 0;
  playing = false;
  /** Its share of its part of the body. */
  readonly share = createSpring(FADE.in);
}

/** The clips that moves show. A new one fades in as the last fades out. */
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
      if (slot.loop) slot.time += frame.dt;
      slot.share.goal = slot.playing && frame.settings.ownClips ? 1 : 0;
      slot.share.halfLife = slot.share.goal > 0 ? FADE.in : FADE.out;
      advanceSpring(slot.share, frame);
      contacts.posed ||= slot.body === 'whole' && slot.share.value > HAS_LEGS;
    }
  }

  /** Blends in the slots of one part of the body, oldest first. */
  blendInto(context: PoseContext, body: BodyPart): void {
    const { slots, newest } = this.state;
    for (let i = 1; i <= slots.length; i++) {
      const slot = slots[(newest + i) % slots.length];
      if (slot.share.value === 0 || slot.body !== body) continue;
      const player = this.playerOf(slot.clip);
      if (!player) continue;
      const { duration } = player.source.motions[0].clip;
      const progress = duration > 0 ? slot.time / duration : 0;
      player.state.progress = slot.loop ? progress % 1 : Math.min(1, progress);
      blendLayer(context, player, BODY_PARTS[body], slot.share);
    }
  }

  /** A snapshot may name a clip of another blend set. */
  private playerOf(name: string): BlendSpacePlayer | undefined {
    const motion = this.motions.get(name);
    if (motion && !this.players.has(name))
      this.players.set(name, createClipPlayer(motion, motion.clip, this.proportions));
    return this.players.get(name);
  }
}
