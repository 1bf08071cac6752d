import { DEGREE, wrapAngle } from '../../math/angles.js';
import { advanceSpring, createSpring, settleSpring } from '../../math/smoothing.js';
import type { Proportions } from '../../rig/rig.js';
import type { Spaces } from '../blend-set/blend-set.js';
import { BlendSpacePlayer } from '../blend-space/player.js';
import { stanceShares } from '../feet/clip-contacts.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import { DirectionCoverage } from './direction-coverage.js';
import { RIGHT_OF_AHEAD, SLOPE_SHORTENING, STANDING_SPEED, STRIDE_RANGE, WARP_FADE_SPEED } from './tuning.js';
import { WeightSmoothing } from './weight-smoothing.js';

/** The share of a foot's way over the ground that lies ahead of its standing place. */
const LEAD = 0.42;
/** Seconds before a foot lifts from which, if it has to go early, it joins its swing instead of taking an extra step. */
const ABOUT_TO_LIFT = 0.12;
/** The share of the velocity by which the blend may trail it, and its feet still be followed. */
const MAX_TRAIL = 0.35;
/** m/s of the blend below which setting off picks the first foot. */
const FROM_REST = 0.05;
/** The phase at which the left foot is about to swing. */
const SET_OFF_PHASE = 0.62;
/** Cycles a second below which the gait counts as still. */
const MIN_CADENCE = 1e-3;
/** The most cycles a second, on legs of the clips' length. Beyond it a runner's feet are down for less of each. */
const MAX_CADENCE = 2.6;
/** (m/s)² by which the blend and the body may go opposite ways. Beyond it the gait is cut, not blended through idle. */
const SPUN_ROUND = 4;
/** m/s by which the body may be slower than the blend. Only a wall takes more at once, and that is a cut too. */
const BLOCKED = 2.2;
/** The share of the gait's half-life that smooths its weights. The rest smooths its point. */
const WEIGHTS_SHARE = 0.5;
/** The furthest that the legs are turned from the body. */
const MAX_WARP = 100 * DEGREE;
/** The square of the share of its clips' strides that a blend must keep for its direction to be trusted in full. */
const COHERENT = 0.83;
const STRAFE = {
  /** m/s, at the clips' size, between which side steps give way to turning the hips. */
  from: 1.5,
  to: 2.4,
  /** The furthest from straight ahead or back that the clips are then read. */
  aside: 30 * DEGREE,
  /** The direction of travel at which a forward run becomes a backward one, give or take the margin. */
  divide: 105 * DEGREE,
  margin: 10 * DEGREE,
  /** The share by which the stride is shorter, once the hips are turned from the chest by `twist`. */
  shortening: 0.22,
  twist: 60 * DEGREE,
};
/** How much shorter a stride is for each unit of grade, beside `SLOPE_SHORTENING`. */
const GRADE_SHORTENING = 0.4;
/** How many times the blend's own pace the steps may quicken to, while it trails the body. */
const MAX_QUICKENING = 1.6;
/** The cycles for which the foot that takes off has been down, and the bounds of the stride that gets it there. */
const TAKE_OFF = { phase: 0.03, shortest: 0.72, longest: 1.2 };
/** Half-lives, in seconds. */
const HALF_LIFE = { warp: 0.05, stretch: 0.08, reversal: 0.08 };

/** Walks and runs: speed × direction, with the cycle driven by the distance travelled. */
export class Gait {
  readonly player: BlendSpacePlayer;
  readonly state;
  /** The avatar's legs over the performer's. Short legs break into a run sooner, and take more steps. */
  readonly scale: number;
  private readonly smoothing: WeightSmoothing;
  private readonly coverage: DirectionCoverage;
  /** For each sample, the share of its cycle that each foot is down. */
  private readonly stances: readonly number[][];
  /** The same shares of the blend. */
  private readonly stance = new Float64Array(2);
  /** Metres of the blend's cycle on this avatar. */
  private stride = 0;

  constructor({ locomotion }: Spaces, proportions: Proportions) {
    this.player = new BlendSpacePlayer(locomotion, proportions);
    const { motions, samples } = this.player;
    this.scale = proportions.legs[0].length / motions[0].clip.legLength;
    this.smoothing = new WeightSmoothing(this.player);
    this.coverage = new DirectionCoverage(this.player);
    this.stances = motions.map((motion, i) => stanceShares(motion, samples[i][1], proportions));
    this.state = {
      player: this.player.state,
      smoothing: this.smoothing.state,
      coverage: this.coverage.state,
      /** m/s to the body's left. */
      left: createSpring(1),
      /** m/s ahead. */
      ahead: createSpring(1),
      /** Cycles a second. */
      cadence: 0,
      /** Orientation warping: radians that the legs are turned by, to go the way that the body does. */
      warp: createSpring(HALF_LIFE.warp),
      /** Stride warping: how many times the clips' stride it takes. */
      stretch: createSpring(HALF_LIFE.stretch, 1),
      standing: true,
      /** Whether a fast strafe is a backward run, and not a forward one. */
      backward: false,
    };
  }

  update(context: PoseContext, frame: MotionFrame): void {
    const { state, coverage } = this;
    const { left, ahead, player } = state;
    const { velocity, facing, mode } = frame.signals;
    // In a spin the legs run on, instead of passing through every strafe on the way round.
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    const angle = wrapAngle(Math.atan2(velocity.x, velocity.z) - facing) * (1 - frame.heading.spin);
    left.goal = speed * Math.sin(angle);
    ahead.goal = speed * Math.cos(angle);
    const blocked = Math.sqrt(left.value * left.value + ahead.value * ahead.value) - speed > BLOCKED;
    const cut = blocked || left.goal * left.value + ahead.goal * ahead.value < -SPUN_ROUND;
    if (cut) {
      settleSpring(left);
      settleSpring(ahead);
    }
    left.halfLife = ahead.halfLife = (1 - WEIGHTS_SHARE) * frame.settings.gaitHalfLife;
    advanceSpring(left, frame);
    advanceSpring(ahead, frame);
    player.point.x = Math.sqrt(left.value * left.value + ahead.value * ahead.value) / this.scale;
    coverage.state.wanted = Math.atan2(left.value, ahead.value);
    const reverses = coverage.choose(frame.settings.orientationWarping);
    player.point.y = coverage.state.angle;
    const flips =
      (frame.settings.orientationWarping && !coverage.state.reversed && this.turnHipsToTravel()) || cut;
    this.smoothing.state.halfLife = reverses || flips ? 0 : WEIGHTS_SHARE * frame.settings.gaitHalfLife;
    this.smoothing.advance(frame);
    this.warp(context, frame);
    if (flips) settleSpring(state.warp);
    if (reverses || flips) context.transition = HALF_LIFE.reversal;
    player.clock += frame.dt;

    const standing = speed < STANDING_SPEED && frame.heading.spin === 0;
    if (state.standing && !standing && player.point.x < FROM_REST) {
      // It sets off with the foot on the side that it goes to, instead of wherever the cycle last stopped.
      const side = frame.signals.moveAngle < RIGHT_OF_AHEAD ? 1 : 0;
      player.phase = (side / 2 + SET_OFF_PHASE) % 1;
    }
    state.standing = standing;
    const step = state.cadence * frame.dt;
    if (mode === 'ground')
      player.phase = (player.phase + (coverage.state.reversed ? 1 - (step % 1) : step)) % 1;
    // In the air the cycle waits just short of the next footfall, so that foot is the one that lands.
    else player.phase = Math.min(player.phase + step, (player.phase < 0.5 ? 0.5 : 1) - 1e-6);
    this.publish(context);
  }

  /** Says when each foot is down, and how the legs are warped. The gait must have been given its share. */
  describe({ contacts, gait }: PoseContext): void {
    const { player, cadence, standing, coverage, left, ahead, warp, stretch } = this.state;
    const lagSq = (left.goal - left.value) ** 2 + (ahead.goal - ahead.value) ** 2;
    contacts.unsettled = lagSq > MAX_TRAIL * MAX_TRAIL * (left.goal * left.goal + ahead.goal * ahead.goal);
    contacts.stretch = 1 + (stretch.value - 1) * player.weight;
    gait.twist.value = warp.value * player.weight;
    const still = standing || cadence < MIN_CADENCE;
    for (let side = 0; side < 2; side++) {
      const foot = contacts.feet[side];
      const share = this.stance[side];
      const phase = (player.phase + side / 2) % 1;
      const timeToLift = (coverage.reversed ? phase : share - phase) / cadence;
      const timeToContact = (coverage.reversed ? (phase - share + 1) % 1 : 1 - phase) / cadence;
      foot.down = still || phase < share;
      foot.timeToContact = still || (timeToLift > ABOUT_TO_LIFT && phase < share) ? 0 : timeToContact;
      foot.lead = LEAD * share * this.stride;
    }
  }

  /**
   * Side steps at a run would be the splits. A runner turns the hips to the travel instead, or straight away from
   * it, and orientation warping does that. True if that has changed over from one to the other.
   */
  private turnHipsToTravel(): boolean {
    const { state } = this;
    const { point } = state.player;
    const angle = wrapAngle(point.y);
    const was = state.backward;
    state.backward = Math.abs(angle) > STRAFE.divide + (was ? -STRAFE.margin : STRAFE.margin);
    const running = Math.min(1, Math.max(0, (point.x - STRAFE.from) / (STRAFE.to - STRAFE.from)));
    const aside = state.backward ? wrapAngle(angle + Math.PI) : angle;
    point.y = wrapAngle(angle - running * (aside - Math.min(STRAFE.aside, Math.max(-STRAFE.aside, aside))));
    return state.backward !== was && running > 0;
  }

  /** How many times as long the strides must be for a foot to have just come down in some seconds. */
  private stretchToTakeOff(seconds: number): number {
    const { cadence, player, stretch } = this.state;
    const natural = (cadence * stretch.value * seconds) / stretch.goal;
    const needed =
      Math.round(2 * (player.phase + natural - TAKE_OFF.phase)) / 2 + TAKE_OFF.phase - player.phase;
    return Math.min(TAKE_OFF.longest, Math.max(TAKE_OFF.shortest, natural / Math.max(1e-9, needed)));
  }

  private publish({ gait }: PoseContext): void {
    const { left, ahead, player, coverage } = this.state;
    gait.scale = this.scale;
    gait.speed = player.point.x;
    gait.left = left.value;
    gait.ahead = ahead.value;
    gait.strafes = left.goal !== 0;
    gait.slip = gait.strafes ? Math.abs(wrapAngle(Math.atan2(left.goal, ahead.goal) - coverage.wanted)) : 0;
  }

  /** A blended cycle covers the weighted sum of its strides. That is turned and stretched to match the ground. */
  private warp(context: PoseContext, frame: MotionFrame): void {
    const { weights, motions, samples } = this.player;
    const { state, stance } = this;
    const { player, warp, stretch, coverage } = state;
    let left = 0;
    let ahead = 0;
    let moving = 0;
    let strides = 0;
    let duration = 0;
    let blended = 0;
    let fastest = 0;
    stance[0] = stance[1] = 0;
    for (let i = 0; i < weights.length; i++) {
      const { speed, clip } = motions[i];
      if (weights[i] === 0 || speed === 0) continue;
      const angle = samples[i][1];
      const stride = (weights[i] * speed * clip.duration * motions[0].clip.legLength) / clip.legLength;
      left += stride * Math.sin(angle);
      ahead += stride * Math.cos(angle);
      moving += weights[i];
      blended += weights[i] * samples[i][0];
      fastest = Math.max(fastest, samples[i][0]);
      duration += weights[i] * clip.duration;
      // The longer stride has more say in how the blended foot moves.
      strides += stride;
      stance[0] += stride * this.stances[i][0];
      stance[1] += stride * this.stances[i][1];
    }
    const stride = Math.sqrt(left * left + ahead * ahead);
    warp.goal = 0;
    stretch.goal = 1;
    if (stride > 1e-6) {
      stance[0] /= strides;
      stance[1] /= strides;
      const off = wrapAngle(coverage.wanted + (coverage.reversed ? Math.PI : 0) - Math.atan2(left, ahead));
      // Clips that go opposite ways cancel out, and a blend that goes straight back could be turned to either side.
      const sure =
        Math.min(1, (Math.PI - Math.abs(off)) / (Math.PI - MAX_WARP)) *
        Math.min(1, (stride / strides) ** 2 / COHERENT);
      if (frame.settings.orientationWarping)
        warp.goal =
          Math.min(MAX_WARP, Math.max(-MAX_WARP, off)) * sure * Math.min(1, player.point.x / WARP_FADE_SPEED);
      // People take shorter steps on a slope or with a twisted waist, and share extra speed between stride and cadence.
      const { grade } = context.state;
      const haste = (player.point.x * duration) / (moving * stride);
      const wanted =
        (Math.sqrt(Math.max(1, haste)) *
          (1 - STRAFE.shortening * Math.min(1, Math.abs(warp.goal) / STRAFE.twist))) /
        (1 + SLOPE_SHORTENING * grade * grade + GRADE_SHORTENING * Math.abs(grade));
      if (frame.settings.strideWarping)
        stretch.goal = Math.min(STRIDE_RANGE.most, Math.max(STRIDE_RANGE.least, wanted));
    }
    if (context.traversal.takeOffTime > 0)
      stretch.goal *= this.stretchToTakeOff(context.traversal.takeOffTime);
    advanceSpring(warp, frame);
    advanceSpring(stretch, frame);
    this.stride = stride * stretch.value * this.scale;
    // While it gathers speed the blend trails the body, and the steps come quicker to keep up.
    const speed = Math.sqrt(state.left.goal ** 2 + state.ahead.goal ** 2) / this.scale;
    const own = Math.min(player.point.x, blended + Math.max(0, player.point.x - fastest));
    const pace = Math.max(own, Math.min(speed, MAX_QUICKENING * own));
    state.cadence =
      stride > 1e-6 ? Math.min(MAX_CADENCE / Math.min(1, this.scale), pace / (stride * stretch.value)) : 0;
  }
}
