import { advanceSpring, createSpring } from '../../math/smoothing.js';
import type { Proportions } from '../../rig/rig.js';
import type { BlendingStage } from '../blend-readout.js';
import type { Spaces } from '../blend-set/blend-set.js';
import { BlendSpacePlayer } from '../blend-space/player.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import { scaleAttitude } from './attitude-axes.js';

const ENTRY = {
  /** Seconds before the water at which the body straightens for it. */
  lead: 0.45,
  /** m/s from which going in is a dive or a plunge, and not just a step. */
  speed: 4,
  /** The share of the speed into the water that the level speed must have for a dive. */
  diving: 0.6,
  /** The share of the pose below which the kind of entry may still be chosen. */
  undecided: 0.05,
  /** How much of its clip is wound back in a second, on a leap straight from the last entry. */
  rewind: 5,
  /** The progress from which it fades out. */
  ending: 0.8,
};
const STROKE = {
  /** The share of the swimming speed at which a stroke begins to show. */
  from: 0.12,
  /** How much more makes a whole one. */
  range: 0.3,
  /** What the square of a speed upward counts for. Floating up or bobbing is no stroke. */
  upward: 0.25,
  /** Seconds of its clip in a second, at rest. */
  rate: 0.7,
  /** How much more that is at full speed. */
  quickening: 0.4,
};
/** Where the treading clip has the surface, as a share of the neck's height. */
const TREAD_LINE = 0.91;
/** Where the swimming clips have it, in leg lengths above the hips. */
const SWIM_LINE = 0.44;
/** Half-lives, in seconds. */
const HALF_LIFE = { entering: 0.11, afloat: 0.18, stroking: 0.25 };

/** Going into the water, treading it, and swimming: turn × pitch. */
export class Swimming implements BlendingStage {
  readonly name = 'swimming';
  readonly state;
  readonly players;

  constructor(
    spaces: Spaces,
    private readonly proportions: Proportions,
  ) {
    const [entry, tread, swim] = [spaces.entry, spaces.tread, spaces.swim].map(
      (space) => new BlendSpacePlayer(space, proportions),
    );
    this.players = { entry, tread, swim };
    this.state = {
      entry: entry.state,
      tread: tread.state,
      swim: swim.state,
      /** The share of the pose that is the entry. */
      entering: createSpring(HALF_LIFE.entering),
      /** The share of the rest that is afloat. */
      afloat: createSpring(HALF_LIFE.afloat),
      /** The share of that which is the stroke's. */
      stroking: createSpring(HALF_LIFE.stroking),
    };
  }

  update(context: PoseContext, frame: MotionFrame): void {
    const { entry, tread, swim, entering, afloat, stroking } = this.state;
    const { signals, limits, dt } = frame;
    const { velocity } = signals;
    const swims = signals.mode === 'swim';
    this.updateEntry(frame);
    afloat.goal = swims ? 1 : 0;
    const speed = Math.sqrt(
      velocity.x ** 2 + velocity.z ** 2 + (velocity.y < 0 ? 1 : STROKE.upward) * velocity.y ** 2,
    );
    const share = speed / limits.swimSpeed;
    const plunging = entering.goal > 0 && entry.point.x === 0;
    stroking.goal = plunging ? 0 : Math.min(1, Math.max(0, (share - STROKE.from) / STROKE.range));
    advanceSpring(entering, frame);
    advanceSpring(afloat, frame);
    advanceSpring(stroking, frame);

    if (swims) scaleAttitude(signals, limits.swim, swim.point);
    tread.clock += dt;
    swim.clock += dt * (STROKE.rate + STROKE.quickening * Math.min(1, share));
    const { hips, neck, legs } = this.proportions;
    const line =
      TREAD_LINE * neck + (hips.y + SWIM_LINE * legs[0].length - TREAD_LINE * neck) * stroking.value;
    context.floatHeight = (limits.floatDepth - line) * afloat.value;
    context.contacts.afloat = afloat.value;

    const water = (1 - entering.value) * afloat.value;
    entry.weight = entering.value;
    context.shares.stroke = swim.weight = water * stroking.value;
    tread.weight = water * (1 - stroking.value);
    context.shares.dry = 1 - entering.value - water;
  }

  evaluate({ pose }: PoseContext): void {
    this.players.entry.mixInto(pose);
    this.players.tread.mixInto(pose);
    this.players.swim.mixInto(pose);
  }

  private updateEntry({ signals, dt }: MotionFrame): void {
    const { entering, entry } = this.state;
    if (signals.mode === 'swim') {
      const { duration } = this.players.entry.source.motions[0].clip;
      entry.progress = Math.min(1, entry.progress + dt / (duration || dt));
      if (entry.progress > ENTRY.ending) entering.goal = 0;
      return;
    }
    const { landing, velocity } = signals;
    entering.goal = 0;
    if (landing?.surface !== 'water' || landing.time > ENTRY.lead) return;
    if (landing.speed < ENTRY.speed && signals.mode !== 'glide') return;
    entering.goal = 1;
    entry.progress = Math.max(0, entry.progress - ENTRY.rewind * dt);
    if (entering.value > ENTRY.undecided) return;
    // Halfway between feet first and head first is a belly flop, so one is chosen and kept.
    const level = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    entry.point.x =
      signals.mode === 'glide' || level > Math.max(ENTRY.speed, ENTRY.diving * landing.speed) ? 1 : 0;
    entry.progress = 0;
  }
}
