import { advanceSpring, createSpring } from '../math/smoothing.js';
import type { Build } from '../rig/rig.js';
import { scaleAttitude } from './attitude-axes.js';
import type { Spaces } from './blend-set.js';
import type { Cue } from './cue.js';
import { SpacePlayer } from './space-player.js';

/** Seconds before the water at which the body straightens for it. */
const STREAMLINE = 0.45;
/** m/s from which going in is a dive or a plunge, and not just a step. */
const SPLASH = 4;
/** Where the clips have the surface: as a share of the neck's height, and in leg lengths above the hips. */
const TREAD_LINE = 0.91;
const SWIM_LINE = 0.44;

/** Going into the water, treading it, and swimming: turn × pitch. */
export class Swimming {
  readonly entry: SpacePlayer;
  readonly tread: SpacePlayer;
  readonly swim: SpacePlayer;
  readonly state;

  constructor(
    set: Spaces,
    private readonly build: Build,
  ) {
    this.entry = new SpacePlayer(set.entry, build);
    this.tread = new SpacePlayer(set.tread, build);
    this.swim = new SpacePlayer(set.swim, build);
    this.state = {
      players: [this.entry, this.tread, this.swim].map((player) => player.state),
      /** The share of the pose that is the entry; of the rest, that is afloat; and of that, the stroke's. */
      entering: createSpring(0.11),
      afloat: createSpring(0.18),
      stroking: createSpring(0.25),
      /** Metres that the hips are raised, so that any size of avatar floats as the performer did. */
      lift: 0,
    };
  }

  advance(cue: Cue): void {
    const { entering, afloat, stroking } = this.state;
    const { signals, limits, dt } = cue;
    const { velocity } = signals;
    const swims = signals.mode === 'swim';
    this.enter(cue);
    afloat.goal = swims ? 1 : 0;
    // Floating up or bobbing is no stroke, so only the way down counts for as much as the way ahead.
    const speed = Math.sqrt(
      velocity.x ** 2 + velocity.z ** 2 + (velocity.y < 0 ? 1 : 0.25) * velocity.y ** 2,
    );
    const share = speed / limits.swimSpeed;
    const plunging = entering.goal > 0 && this.entry.state.point.x === 0;
    stroking.goal = plunging ? 0 : Math.min(1, Math.max(0, (share - 0.12) / 0.3));
    advanceSpring(entering, cue);
    advanceSpring(afloat, cue);
    advanceSpring(stroking, cue);

    if (swims) scaleAttitude(signals, limits.swim, this.swim.state.point);
    this.tread.state.clock += dt;
    this.swim.state.clock += dt * (0.7 + 0.4 * Math.min(1, share));
    const { hips, neck, legs } = this.build;
    const line =
      TREAD_LINE * neck + (hips.y + SWIM_LINE * legs[0].length - TREAD_LINE * neck) * stroking.value;
    this.state.lift = (limits.floatDepth - line) * afloat.value;
  }

  private enter({ signals, dt }: Cue): void {
    const { entering } = this.state;
    const { entry } = this;
    if (signals.mode === 'swim') {
      entry.state.progress = Math.min(
        1,
        entry.state.progress + dt / (entry.source.motions[0].clip.duration || dt),
      );
      if (entry.state.progress > 0.8) entering.goal = 0;
      return;
    }
    const { landing, velocity } = signals;
    entering.goal = 0;
    if (landing?.surface !== 'water' || landing.time > STREAMLINE) return;
    if (landing.speed < SPLASH && signals.mode !== 'glide') return;
    entering.goal = 1;
    entry.state.progress = Math.max(0, entry.state.progress - 5 * dt);
    if (entering.value > 0.05) return;
    // Halfway between feet first and head first is a belly flop, so one is chosen and kept.
    const level = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    entry.state.point.x = signals.mode === 'glide' || level > Math.max(SPLASH, 0.6 * landing.speed) ? 1 : 0;
    entry.state.progress = 0;
  }
}
