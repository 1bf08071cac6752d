import type { Proportions } from '../../rig/rig.js';
import { InputError, quote, unknownName } from '../../settings/input-error.js';
import type { Motion } from '../blend-set/blend-set.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';
import { ClipSlots } from './clip-slots.js';

/** Plays the clip that the present move shows. This stage blends in those on the whole body. */
export class MoveClips implements PoseStage {
  readonly name = 'move clips';
  readonly state;
  /** The stage that blends in the rest. */
  readonly upperBody: PoseStage = {
    name: 'move clips, upper body',
    evaluate: (context) => this.slots.blendInto(context, 'upper'),
  };
  private readonly slots: ClipSlots;

  constructor(motions: ReadonlyMap<string, Motion>, proportions: Proportions) {
    this.slots = new ClipSlots(motions, proportions);
    this.state = this.slots.state;
  }

  update(context: PoseContext, frame: MotionFrame): void {
    if (frame.moveAnimation.clip === null) this.slots.stop();
    else this.follow(frame.moveAnimation.clip, frame);
    this.slots.update(context, frame);
    const { slots } = this.state;
    let rest = 1;
    for (let i = 0; i < slots.length; i++) if (slots[i].body === 'whole') rest *= 1 - slots[i].share.value;
    context.moveShare = 1 - rest;
  }

  evaluate(context: PoseContext): void {
    this.slots.blendInto(context, 'whole');
  }

  private follow(clip: string, { moveAnimation: { phase, body }, signals }: MotionFrame): void {
    const { motions, current } = this.slots;
    const motion = motions.get(clip);
    if (!motion) {
      const move = signals.customMode === null ? 'a move' : `move ${quote(signals.customMode)}`;
      throw new InputError(`${move} shows an ${unknownName('clip', clip, [...motions.keys()])}`);
    }
    const slot = current?.clip === clip && current.body === body ? current : this.slots.begin(clip, body);
    slot.loop = phase === null;
    if (phase !== null) slot.time = Math.min(1, Math.max(0, phase)) * motion.clip.duration;
  }
}
