import { advanceSpring, createSpring } from '../../math/smoothing.js';
import type { Proportions } from '../../rig/rig.js';
import { LEG } from '../matching/clip-range.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';

/** Metres, at the database's size, that the hips stray from the capsule freely, and at most. */
const STRAY = { slack: 0.06, most: 0.125 };
/** The share of the hips' height at which a recording's lean turns about. */
const LEAN_PIVOT = 0.85;
/** Seconds. */
const HALF_LIFE = 0.15;

/** Keeps the hips of a matched recording over the capsule, whatever has been laid over them. */
export class RootTether implements PoseStage {
  readonly name = 'root tether';
  /** From 0 to 1: how firmly it holds. */
  readonly state = createSpring(HALF_LIFE);
  /** A recording's root is under its hips, so there a lean moves the feet out instead of the hips in. */
  readonly leanPivot: PoseStage;
  private readonly scale: number;

  constructor({ hips, legs }: Proportions) {
    this.scale = Math.min(1, legs[0].length / LEG);
    this.leanPivot = {
      name: 'lean pivot',
      evaluate: ({ pose, contacts }) => {
        if (this.state.value !== 0)
          pose.hips.x -= this.state.value * LEAN_PIVOT * hips.y * Math.sin(contacts.lean);
      },
    };
  }

  update({ gait }: PoseContext, frame: MotionFrame): void {
    const { mode } = frame.signals;
    // It holds through a hand-over to blend spaces too, or the body would swing aside for that.
    this.state.goal = gait.recorded && (mode === 'ground' || mode === 'air') ? 1 : 0;
    advanceSpring(this.state, frame);
  }

  evaluate({ pose: { hips } }: PoseContext): void {
    const { x, z } = hips;
    const off = Math.sqrt(x * x + z * z) / this.scale;
    if (this.state.value === 0 || off <= STRAY.slack) return;
    const give = STRAY.most - STRAY.slack;
    const pull = this.state.value * (1 - (STRAY.slack + give * Math.tanh((off - STRAY.slack) / give)) / off);
    hips.x -= x * pull;
    hips.z -= z * pull;
  }
}
