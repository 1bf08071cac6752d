import type { Build } from '../rig/rig.js';
import type { Spaces } from './blend-set.js';
import type { Cue } from './cue.js';
import type { Gait } from './gait.js';
import { SpacePlayer } from './space-player.js';

/** The give of a landing, laid over whatever the body does next. It is as heavy as the impact was. */
export class Touchdown {
  readonly player: SpacePlayer;
  readonly state;

  constructor(
    { land }: Spaces,
    build: Build,
    private readonly gait: Gait,
  ) {
    this.player = new SpacePlayer(land, build, true);
    this.state = {
      player: this.player.state,
      /** m/s at which it is coming down; 0 when it isn't. */
      impact: 0,
      /** Falls from 1 once it is in the air again. */
      presence: 0,
    };
    this.player.state.progress = 1;
  }

  /** Whether the knees are still taking the impact. */
  get jolts(): boolean {
    return this.state.presence === 1 && this.state.player.progress < 0.25;
  }

  advance({ signals, settings, limits, dt }: Cue): void {
    const { state } = this;
    const { player } = state;
    if (signals.mode !== 'ground') {
      const { landing } = signals;
      state.impact = signals.mode === 'swim' ? 0 : landing ? landing.speed : Math.max(0, -signals.velocity.y);
      state.presence = Math.max(0, state.presence - dt / 0.12);
    } else if (state.impact > 0) {
      if (state.presence === 0 || player.progress === 1) {
        player.point.x = Math.min(1, (settings.landing * state.impact) / limits.impact);
        player.progress = 0;
        state.presence = 1;
      }
      state.impact = 0;
    }
    player.weight = 0;
    if (player.progress === 1 || state.presence === 0) return;

    this.player.weigh();
    const { weights, source } = this.player;
    let duration = 0;
    let moving = 0;
    for (let i = 0; i < weights.length; i++) {
      duration += weights[i] * source.motions[i].clip.duration;
      if (source.motions[i].clip.duration > 0) moving += weights[i];
    }
    // A runner can't sit in a crouch, so at speed it is shallower and shorter.
    const running = Math.min(1, this.gait.state.player.point.x / 4);
    player.progress =
      duration > 0 ? Math.min(1, player.progress + (dt * moving * (1 + 0.4 * running)) / duration) : 1;
    player.weight = state.presence * state.presence * (3 - 2 * state.presence) * (1 - 0.45 * running);
  }
}
