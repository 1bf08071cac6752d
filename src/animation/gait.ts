import { advanceSpring, createSpring } from '../math/smoothing.js';
import type { Build } from '../rig/rig.js';
import type { Spaces } from './blend-set.js';
import type { Cue } from './cue.js';
import { SpacePlayer } from './space-player.js';

/** Walks and runs: speed × direction, with the cycle driven by the distance travelled. */
export class Gait {
  readonly player: SpacePlayer;
  readonly state;
  /** The avatar's legs over the performer's. Short legs break into a run sooner, and take more steps. */
  readonly scale: number;

  constructor({ locomotion }: Spaces, build: Build) {
    this.player = new SpacePlayer(locomotion, build);
    this.scale = build.legs[0].length / locomotion.motions[0].clip.legLength;
    this.state = {
      player: this.player.state,
      /** m/s to the body's left and ahead. */
      left: createSpring(1),
      ahead: createSpring(1),
      /** Cycles a second. */
      cadence: 0,
    };
  }

  advance(cue: Cue): void {
    const { left, ahead, player } = this.state;
    const { velocity, facing } = cue.signals;
    left.goal = velocity.x * Math.cos(facing) - velocity.z * Math.sin(facing);
    ahead.goal = velocity.x * Math.sin(facing) + velocity.z * Math.cos(facing);
    left.halfLife = ahead.halfLife = cue.settings.gaitHalfLife;
    advanceSpring(left, cue);
    advanceSpring(ahead, cue);
    player.point.x = Math.sqrt(left.value * left.value + ahead.value * ahead.value) / this.scale;
    player.point.y = Math.atan2(left.value, ahead.value);
    this.player.weigh();
    this.findCadence();
    player.clock += cue.dt;

    const step = this.state.cadence * cue.dt;
    if (cue.signals.mode === 'ground') player.phase = (player.phase + step) % 1;
    // In the air the cycle waits just short of the next footfall, so that foot is the one that lands.
    else player.phase = Math.min(player.phase + step, (player.phase < 0.5 ? 0.5 : 1) - 1e-6);
  }

  /** A blended cycle covers the weighted sum of its strides, so this cadence keeps the feet from skating. */
  private findCadence(): void {
    const { weights, source, state } = this.player;
    let left = 0;
    let ahead = 0;
    for (let i = 0; i < weights.length; i++) {
      if (weights[i] === 0) continue;
      const { speed, clip } = source.motions[i];
      const angle = source.space.samples[i][1];
      left += weights[i] * speed * clip.duration * Math.sin(angle);
      ahead += weights[i] * speed * clip.duration * Math.cos(angle);
    }
    const stride = Math.sqrt(left * left + ahead * ahead);
    this.state.cadence = stride > 1e-6 ? state.point.x / stride : 0;
  }
}
