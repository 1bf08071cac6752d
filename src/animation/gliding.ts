import { Vector2 } from 'three';
import { advanceSpring, createSpring } from '../math/smoothing.js';
import type { Build } from '../rig/rig.js';
import { scaleAttitude } from './attitude-axes.js';
import type { Spaces } from './blend-set.js';
import type { Cue } from './cue.js';
import { SpacePlayer } from './space-player.js';

/** Seconds before solid ground at which the body begins to flare, and at which it stands up to land. */
const FLARE = 1.1;
const STAND_UP = 0.55;

const attitude = new Vector2();

/** The glide: turn × pitch. */
export class Gliding {
  readonly player: SpacePlayer;
  readonly state;

  constructor({ glide }: Spaces, build: Build) {
    this.player = new SpacePlayer(glide, build);
    this.state = { player: this.player.state, weight: createSpring(0.14), pitch: createSpring(0.08) };
  }

  advance(cue: Cue): void {
    const { weight, pitch, player } = this.state;
    const { signals, limits } = cue;
    weight.goal = 0;
    if (signals.mode === 'glide') {
      const { landing } = signals;
      const toGround = landing?.surface === 'ground' ? landing.time : FLARE;
      const flare = Math.min(1, Math.max(0, (FLARE - toGround) / (FLARE - STAND_UP)));
      scaleAttitude(signals, limits.glide, attitude);
      player.point.x = attitude.x;
      pitch.goal = attitude.y + (1 - attitude.y) * flare;
      weight.goal = toGround > STAND_UP ? 1 : 0;
    }
    advanceSpring(weight, cue);
    advanceSpring(pitch, cue);
    player.point.y = pitch.value;
    player.clock += cue.dt;
  }
}
