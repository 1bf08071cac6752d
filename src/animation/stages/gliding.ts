import { Vector2 } from 'three';
import { advanceSpring, createSpring } from '../../math/smoothing.js';
import type { Proportions } from '../../rig/rig.js';
import type { BlendingStage } from '../blend-readout.js';
import type { Spaces } from '../blend-set/blend-set.js';
import { BlendSpacePlayer } from '../blend-space/player.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import { scaleAttitude } from './attitude-axes.js';

/** Seconds before solid ground at which the body begins to flare. */
const FLARE = 1.1;
/** Seconds before solid ground at which it stands up to land. */
const STAND_UP = 0.55;
/** Half-lives, in seconds. */
const HALF_LIFE = { weight: 0.14, pitch: 0.08 };

const attitude = new Vector2();

/** The glide: turn × pitch. */
export class Gliding implements BlendingStage {
  readonly name = 'gliding';
  readonly state;
  readonly players;

  constructor({ glide }: Spaces, proportions: Proportions) {
    this.players = { glide: new BlendSpacePlayer(glide, proportions) };
    this.state = {
      player: this.players.glide.state,
      weight: createSpring(HALF_LIFE.weight),
      pitch: createSpring(HALF_LIFE.pitch),
    };
  }

  update({ shares }: PoseContext, frame: MotionFrame): void {
    const { weight, pitch, player } = this.state;
    const { signals, limits } = frame;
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
    advanceSpring(weight, frame);
    advanceSpring(pitch, frame);
    player.point.y = pitch.value;
    player.clock += frame.dt;
    shares.glide = weight.value;
  }

  evaluate({ pose, shares }: PoseContext): void {
    this.state.player.weight = shares.dry * shares.glide;
    this.players.glide.mixInto(pose);
  }
}
