import { DEGREE, wrapAngle } from '../math/angles.js';
import { advanceSpring, createSpring } from '../math/smoothing.js';
import type { Build } from '../rig/rig.js';
import type { Spaces } from './blend-set.js';
import { Coverage } from './coverage.js';
import type { Cue } from './cue.js';
import { stanceShares } from './feet/prints.js';
import type { Stepping } from './feet/stance.js';
import type { Inertia } from './inertia.js';
import { SpacePlayer } from './space-player.js';

/** The shortest and the longest that stride warping makes a stride. Cadence makes up the rest. */
const STRETCH = { least: 0.55, most: 1.25 };
/** m/s below which it is standing. */
const STANDING = 0.02;
/** The share of a foot's way over the ground that lies ahead of its standing place. */
const LEAD = 0.42;
/** Seconds before a foot lifts from which, if it has to go early, it joins its swing instead of taking a step of its own. */
const LEAVING = 0.12;
/** The share of the velocity by which the blend may trail it, and its feet still be followed. */
const TRAILS = 0.35;

/** Walks and runs: speed × direction, with the cycle driven by the distance travelled. */
export class Gait {
  readonly player: SpacePlayer;
  readonly state;
  /** The avatar's legs over the performer's. Short legs break into a run sooner, and take more steps. */
  readonly scale: number;
  private readonly coverage: Coverage;
  /** For each sample, the share of its cycle that each foot is down. */
  private readonly stances: readonly number[][];
  /** Of the blend: those shares, and the metres of a cycle on this avatar. */
  private readonly stance = new Float64Array(2);
  private stride = 0;

  constructor(
    { locomotion }: Spaces,
    build: Build,
    private readonly inertia: Inertia,
  ) {
    const { motions, space } = locomotion;
    this.player = new SpacePlayer(locomotion, build);
    this.scale = build.legs[0].length / motions[0].clip.legLength;
    this.coverage = new Coverage(space);
    this.stances = motions.map((motion, i) => stanceShares(motion, space.samples[i][1], build));
    this.state = {
      player: this.player.state,
      coverage: this.coverage.state,
      /** m/s to the body's left and ahead. */
      left: createSpring(1),
      ahead: createSpring(1),
      /** Cycles a second. */
      cadence: 0,
      /** Orientation warping: radians that the legs are turned by, to go the way that the body does. */
      warp: createSpring(0.04),
      stretch: createSpring(0.08, 1),
      /** The ground's rise for each metre travelled. */
      grade: 0,
      standing: true,
    };
  }

  advance(cue: Cue): void {
    const { state, coverage } = this;
    const { left, ahead, player } = state;
    const { velocity, facing, mode } = cue.signals;
    // In a spin the legs run on, instead of passing through every strafe on the way round.
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    const angle = wrapAngle(Math.atan2(velocity.x, velocity.z) - facing) * (1 - cue.outlook.spin);
    left.goal = speed * Math.sin(angle);
    ahead.goal = speed * Math.cos(angle);
    left.halfLife = ahead.halfLife = cue.settings.gaitHalfLife;
    advanceSpring(left, cue);
    advanceSpring(ahead, cue);
    player.point.x = Math.sqrt(left.value * left.value + ahead.value * ahead.value) / this.scale;
    coverage.state.wanted = Math.atan2(left.value, ahead.value);
    if (coverage.choose(cue.settings.orientationWarping)) this.inertia.cut(0.08);
    player.point.y = coverage.state.angle;
    this.player.weigh();
    this.warp(cue);
    player.clock += cue.dt;

    const standing = speed < STANDING && cue.outlook.spin === 0;
    if (state.standing && !standing && player.point.x < 0.05) {
      // It sets off with the foot on the side that it goes to, instead of wherever the cycle last stopped.
      const side = cue.signals.moveAngle < -0.05 ? 1 : 0;
      player.phase = (0.5 * side + 0.62) % 1;
    }
    state.standing = standing;
    const step = state.cadence * cue.dt;
    if (mode === 'ground')
      player.phase = (player.phase + (coverage.state.reversed ? 1 - (step % 1) : step)) % 1;
    // In the air the cycle waits just short of the next footfall, so that foot is the one that lands.
    else player.phase = Math.min(player.phase + step, (player.phase < 0.5 ? 0.5 : 1) - 1e-6);
  }

  /** Says when each foot is down. */
  describe(stepping: Stepping): void {
    const { player, cadence, standing, coverage, left, ahead } = this.state;
    const { stances } = stepping;
    const lagSq = (left.goal - left.value) ** 2 + (ahead.goal - ahead.value) ** 2;
    stepping.unsettled = lagSq > TRAILS * TRAILS * (left.goal * left.goal + ahead.goal * ahead.goal);
    for (let side = 0; side < 2; side++) {
      const share = this.stance[side];
      const own = (player.phase + 0.5 * side) % 1;
      stances[side].down = standing || cadence < 1e-3 || own < share;
      const leaves = (coverage.reversed ? own : share - own) / cadence;
      const until = (coverage.reversed ? (own - share + 1) % 1 : 1 - own) / cadence;
      stances[side].until = standing || cadence < 1e-3 || (leaves > LEAVING && own < share) ? 0 : until;
      stances[side].lead = LEAD * share * this.stride;
    }
  }

  /** A blended cycle covers the weighted sum of its strides. That is turned and stretched to match the ground. */
  private warp(cue: Cue): void {
    const { weights, source } = this.player;
    const { state, stance } = this;
    const { player, warp, stretch, coverage } = state;
    let left = 0;
    let ahead = 0;
    let moving = 0;
    let strides = 0;
    let duration = 0;
    stance[0] = stance[1] = 0;
    for (let i = 0; i < weights.length; i++) {
      const { speed, clip } = source.motions[i];
      if (weights[i] === 0 || speed === 0) continue;
      const angle = source.space.samples[i][1];
      const stride = (weights[i] * speed * clip.duration * source.motions[0].clip.legLength) / clip.legLength;
      left += stride * Math.sin(angle);
      ahead += stride * Math.cos(angle);
      moving += weights[i];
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
      if (cue.settings.orientationWarping)
        warp.goal = Math.min(100 * DEGREE, Math.max(-100 * DEGREE, off)) * Math.min(1, player.point.x / 0.3);
      // People take shorter steps on a slope, and share extra speed between stride and cadence.
      const haste = (player.point.x * duration) / (moving * stride);
      const wanted =
        Math.sqrt(Math.max(1, haste)) / (1 + 0.9 * state.grade * state.grade + 0.4 * Math.abs(state.grade));
      if (cue.settings.strideWarping) stretch.goal = Math.min(STRETCH.most, Math.max(STRETCH.least, wanted));
    }
    advanceSpring(warp, cue);
    advanceSpring(stretch, cue);
    this.stride = stride * stretch.value * this.scale;
    // While it gathers speed the blend trails the body, and the steps come quicker to keep up.
    const speed = Math.sqrt(state.left.goal ** 2 + state.ahead.goal ** 2) / this.scale;
    const pace = Math.max(player.point.x, Math.min(speed, 1.6 * player.point.x));
    state.cadence = stride > 1e-6 ? pace / (stride * stretch.value) : 0;
  }
}
