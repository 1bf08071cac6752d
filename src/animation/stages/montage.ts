import { copyState } from '../../math/copy-state.js';
import type { Proportions } from '../../rig/rig.js';
import { InputError, quote, unknownName } from '../../settings/input-error.js';
import type { OptionNames } from '../../settings/options.js';
import { warnOfUnknownOptions } from '../../settings/options.js';
import type { Motion } from '../blend-set/blend-set.js';
import type { BodyPart } from '../blend-space/blend-layer.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';
import { ClipSlots } from './clip-slots.js';

export interface PlayClipOptions {
  /** `upper`, the default, leaves the hips and the legs to the movement. */
  body?: BodyPart;
  /** Whether it repeats until it is stopped. The default is what the blend set says of the clip. */
  loop?: boolean;
  /** Seconds of the clip in a second. The default is 1. */
  speed?: number;
}

const PLAY_OPTIONS: OptionNames<PlayClipOptions> = { body: true, loop: true, speed: true };

/** @internal Clips that the game plays over the movement, such as a wave. This stage blends in those on the whole body. */
export class Montages implements PoseStage {
  readonly name = 'montages';
  readonly state;
  /** The stage that blends in the rest. */
  readonly upperBody: PoseStage = {
    name: 'montages, upper body',
    evaluate: ({ pose }) => this.slots.blendInto(pose, 'upper'),
  };
  private readonly slots: ClipSlots;

  constructor(motions: ReadonlyMap<string, Motion>, proportions: Proportions) {
    this.slots = new ClipSlots(motions, proportions);
    this.state = this.slots.state;
  }

  /** The name of the clip that is playing, or null. */
  get playing(): string | null {
    return this.slots.current?.clip ?? null;
  }

  play(name: string, options: PlayClipOptions): void {
    warnOfUnknownOptions('play', options, PLAY_OPTIONS);
    const { body = 'upper', loop, speed = 1 } = options;
    const { motions, current } = this.slots;
    const motion = motions.get(name);
    if (!motion) throw new InputError(`play: ${unknownName('clip', String(name), [...motions.keys()])}`);
    if (body !== 'upper' && body !== 'whole')
      throw new InputError(`body: expected "upper" or "whole", got ${quote(body)}`);
    if (!(speed > 0 && speed < Infinity))
      throw new InputError(`speed: expected a number above 0, got ${quote(speed)}`);
    if (current?.clip === name && current.body === body) return;
    const slot = this.slots.begin(name, body);
    // A single pose is held.
    slot.loop = (loop ?? motion.loop) || motion.clip.duration === 0;
    slot.speed = speed;
  }

  stop(): void {
    this.slots.stop();
  }

  /** Goes on with what another avatar's montages were playing, if this blend set has that clip too. */
  takeOver({ state }: Montages): void {
    copyState(this.state, state);
    if (!this.slots.motions.has(this.playing ?? '')) this.stop();
  }

  update(context: PoseContext, frame: MotionFrame): void {
    this.slots.update(context, frame);
  }

  evaluate({ pose }: PoseContext): void {
    this.slots.blendInto(pose, 'whole');
  }
}
