import { advanceSpring, createSpring } from '../math/smoothing.js';
import type { Build } from '../rig/rig.js';
import type { Spaces } from './blend-set.js';
import type { Cue } from './cue.js';
import { SpacePlayer } from './space-player.js';

/** Short answers to a bank that changes side, or a descent that steepens or flattens. They end when it does. */
export class Reactions {
  readonly player: SpacePlayer;
  readonly state;

  constructor({ reaction }: Spaces, build: Build) {
    this.player = new SpacePlayer(reaction, build, true);
    this.state = { player: this.player.state, settledBank: createSpring(0.25), pitching: createSpring(0.06) };
  }

  advance(cue: Cue): void {
    const { settledBank, pitching, player } = this.state;
    const { signals, settings } = cue;
    const limits = signals.mode === 'swim' ? cue.limits.swim : cue.limits.glide;
    const afloat = signals.mode === 'swim' || signals.mode === 'glide';
    settledBank.goal = Math.min(1, Math.max(-1, signals.yawRate / limits.yawRate));
    pitching.goal = afloat ? Math.min(1, Math.max(-1, signals.pitchRate / limits.pitchRate)) : 0;
    advanceSpring(settledBank, cue);
    advanceSpring(pitching, cue);
    player.point.x = (settledBank.goal - settledBank.value) * settings.reactions;
    player.point.y = pitching.value * settings.reactions;
  }
}
