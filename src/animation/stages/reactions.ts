import { advanceSpring, createSpring } from '../../math/smoothing.js';
import type { Proportions } from '../../rig/rig.js';
import type { BlendingStage } from '../blend-readout.js';
import type { Spaces } from '../blend-set/blend-set.js';
import { applyAdditive } from '../blend-space/additive.js';
import { BlendSpacePlayer } from '../blend-space/player.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';

/** Half-lives, in seconds. A reaction to a bank is as large as the bank is ahead of its settled value. */
const HALF_LIFE = { settledBank: 0.25, pitching: 0.06 };

/** Short answers to a bank that changes side, or a descent that steepens or flattens. They end when it does. */
export class Reactions implements BlendingStage {
  readonly name = 'reactions';
  readonly state;
  readonly players;

  constructor({ reaction }: Spaces, proportions: Proportions) {
    this.players = { reaction: new BlendSpacePlayer(reaction, proportions, true) };
    this.state = {
      player: this.players.reaction.state,
      settledBank: createSpring(HALF_LIFE.settledBank),
      pitching: createSpring(HALF_LIFE.pitching),
    };
  }

  update({ shares }: PoseContext, frame: MotionFrame): void {
    const { settledBank, pitching, player } = this.state;
    const { signals, settings } = frame;
    const limits = signals.mode === 'swim' ? frame.limits.swim : frame.limits.glide;
    const afloat = signals.mode === 'swim' || signals.mode === 'glide';
    settledBank.goal = Math.min(1, Math.max(-1, signals.yawRate / limits.yawRate));
    pitching.goal = afloat ? Math.min(1, Math.max(-1, signals.pitchRate / limits.pitchRate)) : 0;
    advanceSpring(settledBank, frame);
    advanceSpring(pitching, frame);
    player.point.x = (settledBank.goal - settledBank.value) * settings.reactions;
    player.point.y = pitching.value * settings.reactions;
    player.weight = shares.dry * shares.glide + shares.stroke;
  }

  evaluate({ pose }: PoseContext): void {
    applyAdditive(pose, this.players.reaction);
  }
}
