import { smoothstep } from '../../math/smoothing.js';
import type { Proportions } from '../../rig/rig.js';
import type { BlendingStage } from '../blend-readout.js';
import type { Spaces } from '../blend-set/blend-set.js';
import { applyAdditive } from '../blend-space/additive.js';
import { BlendSpacePlayer } from '../blend-space/player.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';

/** The progress up to which the knees are still taking the impact. */
const IMPACT = 0.25;
/** Seconds in which it fades once the body is in the air again. */
const FADE = 0.12;
/** A runner can't sit in a crouch. At this m/s a landing is so much quicker, and so much shallower. */
const RUNNING = { speed: 4, quicker: 0.4, shallower: 0.45 };

/** The give of a landing, laid over whatever the body does next. It is as heavy as the impact was. */
export class LandingImpact implements BlendingStage {
  readonly name = 'landing';
  readonly state;
  readonly players;

  constructor({ land }: Spaces, proportions: Proportions) {
    this.players = { land: new BlendSpacePlayer(land, proportions, true) };
    this.state = {
      player: this.players.land.state,
      /** m/s at which it is coming down; 0 when it isn't. */
      impact: 0,
      /** 1 from a touchdown, and falling to 0 once it is in the air again. */
      presence: 0,
    };
    this.state.player.progress = 1;
  }

  update(context: PoseContext, frame: MotionFrame): void {
    const { state } = this;
    const { player } = state;
    const { signals, settings, limits, dt } = frame;
    if (signals.mode !== 'ground') {
      const { landing } = signals;
      state.impact = signals.mode === 'swim' ? 0 : landing ? landing.speed : Math.max(0, -signals.velocity.y);
      state.presence = Math.max(0, state.presence - dt / FADE);
    } else if (state.impact > 0) {
      if (state.presence === 0 || player.progress === 1) {
        player.point.x = Math.min(1, (settings.landing * state.impact) / limits.impact);
        player.progress = 0;
        state.presence = 1;
      }
      state.impact = 0;
    }
    player.weight = 0;
    if (player.progress < 1 && state.presence > 0) this.play(context, frame);
    context.impact = state.presence === 1 && player.progress < IMPACT;
  }

  evaluate({ pose }: PoseContext): void {
    applyAdditive(pose, this.players.land);
  }

  private play({ gait, clipShare }: PoseContext, { dt }: MotionFrame): void {
    const { player, presence } = this.state;
    const { land } = this.players;
    land.weigh();
    let duration = 0;
    let moving = 0;
    for (let i = 0; i < land.weights.length; i++) {
      const { clip } = land.motions[i];
      duration += land.weights[i] * clip.duration;
      if (clip.duration > 0) moving += land.weights[i];
    }
    const running = Math.min(1, gait.speed / RUNNING.speed);
    player.progress =
      duration > 0
        ? Math.min(1, player.progress + (dt * moving * (1 + RUNNING.quicker * running)) / duration)
        : 1;
    player.weight = smoothstep(presence) * (1 - RUNNING.shallower * running) * (1 - clipShare);
  }
}
