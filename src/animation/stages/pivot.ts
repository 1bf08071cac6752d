import { advanceSpring, createSpring } from '../../math/smoothing.js';
import type { Proportions } from '../../rig/rig.js';
import type { BlendingStage } from '../blend-readout.js';
import type { BlendSet } from '../blend-set/blend-set.js';
import { boneMaskOf } from '../blend-set/fallback.js';
import { applyAdditive } from '../blend-space/additive.js';
import { BlendSpacePlayer } from '../blend-space/player.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';

/** Seconds. */
const HALF_LIFE = 0.1;

/** Winds the body toward the side that a reversal will turn to, over the stop that begins it. */
export class PivotWindUp implements BlendingStage {
  readonly name = 'pivot';
  readonly state;
  readonly players;

  constructor(clips: BlendSet, proportions: Proportions) {
    this.players = {
      pivot: new BlendSpacePlayer(clips.spaces.pivot, proportions, true, boneMaskOf(clips, 'pivot')),
    };
    this.state = { player: this.players.pivot.state, winding: createSpring(HALF_LIFE) };
  }

  update({ gait }: PoseContext, frame: MotionFrame): void {
    const { player, winding } = this.state;
    winding.goal = gait.pivot;
    advanceSpring(winding, frame);
    player.point.x = winding.value;
    player.weight = winding.value === 0 ? 0 : 1;
  }

  evaluate({ pose }: PoseContext): void {
    applyAdditive(pose, this.players.pivot);
  }
}
