import type { Gait } from '../locomotion/gait.js';
import type { MotionFrame } from '../motion-frame.js';
import type { MotionMatcher } from './matcher.js';

/** Seconds in which the gait's cycle makes up most of its difference from a matched footfall. */
const SYNC_TIME = 0.1;

/** Keeps the unseen gait in step with the matched clip, ready for a hand-over and for the foot that leads a jump. */
export class PhaseSync {
  readonly state = {
    /** Whether the clip had the left and the right foot down a step ago. */
    down: [true, true],
    /** Cycles that the gait still has to make up. */
    behind: 0,
  };

  constructor(
    private readonly matcher: MotionMatcher,
    private readonly gait: Gait,
  ) {}

  update({ dt, signals }: MotionFrame): void {
    const { state, matcher } = this;
    const { player } = this.gait.state;
    const range = matcher.playing;
    if (!range || signals.mode !== 'ground') {
      state.behind = 0;
      return;
    }
    for (let side = 0; side < 2; side++) {
      const down = range.isDown(matcher.state.at | 0, side);
      if (down && !state.down[side]) state.behind = ((0.5 * side - player.phase + 1.5) % 1) - 0.5;
      state.down[side] = down;
    }
    const step = state.behind * (1 - Math.exp(-dt / SYNC_TIME));
    state.behind -= step;
    player.phase = (player.phase + step + 1) % 1;
  }
}
