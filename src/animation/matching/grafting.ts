import { advanceSpring, createSpring } from '../../math/smoothing.js';
import type { Pose } from '../../rig/pose.js';
import type { Build } from '../../rig/rig.js';
import type { Cue } from '../cue.js';
import type { Gait } from '../gait.js';
import type { Leaning } from '../leaning.js';
import { databaseOf } from './database-of.js';
import type { Matcher } from './matcher.js';

/** Seconds in which the gait's cycle makes up most of its difference from a matched footfall. */
const FALL_IN = 0.1;
/** Metres, at the reels' size, that the hips stray from the controller freely, and at most. */
const TETHER = { slack: 0.06, most: 0.125 };

/** Joins a matched clip to the layers that were made for blend spaces. */
export class Grafting {
  readonly state = {
    down: [true, true],
    /** Cycles that the gait still has to make up. */
    behind: 0,
    /** How firmly the hips are kept over the controller. */
    tether: createSpring(0.15),
  };

  constructor(
    private readonly matcher: Matcher,
    private readonly gait: Gait,
    private readonly leaning: Leaning,
    private readonly build: Build,
  ) {}

  /** Whether anything of motion matching is still in the pose. */
  get lingers(): boolean {
    const { cut, warp } = this.matcher.state;
    return cut >= 0 || warp.lean.value !== 0 || this.state.tether.value !== 0;
  }

  advance(cue: Cue): void {
    const { matcher, state } = this;
    const { warp } = matcher.state;
    const { mode } = cue.signals;
    // It holds through a hand-over too, or the body would swing aside for it.
    const holds = cue.settings.animator === 'matching' && (mode === 'ground' || mode === 'air');
    state.tether.goal = holds && databaseOf(matcher.set).recorded ? 1 : 0;
    advanceSpring(state.tether, cue);
    // The lean poses add only what the clip lacks.
    const { player } = this.leaning;
    if (warp.lean.value !== 0) {
      player.state.point.x -= warp.lean.value;
      player.state.weight = 1;
      player.weigh();
    }
    this.keepInStep(cue);
  }

  /** A recording's root is under its hips, so there a lean moves the feet out instead of the hips in. */
  makeRoomToLean(pose: Pose): void {
    const { x } = this.leaning.player.state.point;
    pose.hips.x -= this.state.tether.value * 0.85 * this.build.hips.y * Math.sin(x);
  }

  /** Keeps the hips of a recording over the controller, whatever has been laid over them. */
  tether({ hips }: Pose): void {
    const tether = this.state.tether.value;
    const { x, z } = hips;
    const scale = Math.min(1, this.matcher.state.scale);
    const off = Math.sqrt(x * x + z * z) / scale;
    if (tether === 0 || off <= TETHER.slack) return;
    const give = TETHER.most - TETHER.slack;
    const pull = tether * (1 - (TETHER.slack + give * Math.tanh((off - TETHER.slack) / give)) / off);
    hips.x -= x * pull;
    hips.z -= z * pull;
  }

  /** The gait runs on unseen, in step with the clip, ready for a hand-over and for the foot that leads a jump. */
  private keepInStep({ dt, signals }: Cue): void {
    const { state, matcher } = this;
    const { player } = this.gait.state;
    const cut = matcher.playing;
    if (!cut || signals.mode !== 'ground') {
      state.behind = 0;
      return;
    }
    for (let side = 0; side < 2; side++) {
      const down = cut.isDown(matcher.state.at | 0, side);
      if (down && !state.down[side]) state.behind = ((0.5 * side - player.phase + 1.5) % 1) - 0.5;
      state.down[side] = down;
    }
    const step = state.behind * (1 - Math.exp(-dt / FALL_IN));
    state.behind -= step;
    player.phase = (player.phase + step + 1) % 1;
  }
}
