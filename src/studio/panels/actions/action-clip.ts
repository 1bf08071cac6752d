import type { ActionSettings } from '../../../animation/actions/action-settings.js';
import { DEFAULT_SLOT } from '../../../animation/actions/slots.js';
import type { BlendSet } from '../../../animation/blend-set/blend-set.js';
import { SWORD_STANCE } from '../../sparring/sword.js';

/** One clip of a blend set, as the Actions tab sees it. */
export interface ActionClip {
  /** What `play` knows it by. */
  readonly name: string;
  /** Its own, and those that it inherits from one of ours. */
  readonly settings: ActionSettings;
  readonly loop: boolean;
  readonly additive: boolean;
  /** Whether it moves the character: it has root motion, in a slot that has the whole body. */
  readonly moves: boolean;
  /** Whether it is shown with the sword drawn, which goes by its name. */
  readonly armed: boolean;
  /** Seconds. */
  readonly duration: number;
}

/** Null if the set has no such clip. */
export function actionClipOf({ motions, slots, stanceNames }: BlendSet, name: string): ActionClip | null {
  const motion = motions.get(name);
  if (!motion) return null;
  const { loop, additive, clip, action } = motion;
  const { settings } = action;
  const moves = Boolean(settings.rootMotion) && slots.get(settings.slot ?? DEFAULT_SLOT)?.whole !== false;
  // Without root motion, a gait plays as the stride that was cut from it.
  const duration = moves ? action.clip.duration : Math.min(clip.duration, action.clip.duration);
  const armed = stanceNames.includes(SWORD_STANCE) && name.toLowerCase().includes(SWORD_STANCE);
  return { name, settings, loop, additive, moves, armed, duration };
}
