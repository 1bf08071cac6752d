import { advanceSpring, createSpring, type Spring, settleSpring } from '../math/smoothing.js';
import type { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import type { Spaces } from './blend-set.js';
import type { Cue } from './cue.js';
import { flightsOf } from './feet/prints.js';
import type { Stepping } from './feet/stance.js';
import type { Gait } from './gait.js';
import type { Inertia } from './inertia.js';
import { SpacePlayer } from './space-player.js';

/** m/s between which a stop or a start goes from being left to the gait, to having its own clip in full. */
const SLOW = 1.8;
const FAST = 3.6;
/** m/s below which a start is one from standing. */
const STANDING = 0.6;
/** The share of a stop's distance that is left when its braking foot comes down. */
const BRAKE_PLANT = 0.44;

/**
 * Stops, starts and pivots. Their clips are played by distance instead of by time, so the feet stay where
 * they are put whatever the braking, and the last step comes down on the predicted spot.
 */
export class Footwork {
  readonly stop: SpacePlayer;
  readonly start: SpacePlayer;
  readonly pivot: SpacePlayer;
  readonly state;
  /** For each sample, the seconds at which each foot comes down in a stop, and leaves in a start. */
  private readonly arrivals: readonly number[][];
  private readonly departures: readonly number[][];

  constructor(
    set: Spaces,
    build: Build,
    private readonly gait: Gait,
    private readonly inertia: Inertia,
  ) {
    this.arrivals = set.stop.motions.map((motion) => flightsOf(motion, 'stop', build));
    this.departures = set.start.motions.map((motion) => flightsOf(motion, 'start', build));
    this.stop = new SpacePlayer(set.stop, build);
    this.start = new SpacePlayer(set.start, build);
    this.pivot = new SpacePlayer(set.pivot, build, true);
    this.state = {
      players: [this.stop, this.start, this.pivot].map((player) => player.state),
      stopping: createSpring(0.15),
      starting: createSpring(0.03),
      winding: createSpring(0.07),
      /** Metres since the start began. */
      travelled: 0,
      /** Seconds of the stop's or the start's clip that pass in a second. */
      rate: 1,
    };
  }

  advance(cue: Cue): void {
    const { stopping, winding } = this.state;
    this.advanceStop(cue);
    this.advanceStart(cue);
    advanceSpring(stopping, cue);
    advanceSpring(winding, cue);
    this.pivot.state.point.x = winding.value;
    this.pivot.state.weight = winding.value === 0 ? 0 : 1;
    if (this.pivot.active) this.pivot.weigh();
  }

  /** Adds the clips to a pose, in which the gait has already been given its weight for the whole ground. */
  addTo(pose: Pose): void {
    const { stopping, starting } = this.state;
    const gait = this.gait.player.state;
    this.start.state.weight = gait.weight * starting.value;
    this.stop.state.weight = gait.weight * (1 - starting.value) * stopping.value;
    gait.weight -= this.start.state.weight + this.stop.state.weight;
    this.start.mixInto(pose);
    this.stop.mixInto(pose);
  }

  /** Says when each foot is down, if a start or a stop has more say in that than the gait. */
  describe(stepping: Stepping): void {
    const { starting, stopping, rate } = this.state;
    const starts = starting.value > 0.5;
    if (!starts && stopping.value <= 0.5) return;
    const { weights, source, state } = starts ? this.start : this.stop;
    stepping.unsettled = false;
    let sample = 0;
    for (let i = 1; i < weights.length; i++) if (weights[i] > weights[sample]) sample = i;
    const time = state.progress * source.motions[sample].clip.duration;
    for (let side = 0; side < 2; side++) {
      // The gait is kept in step with a start, so it knows when those feet come down again.
      const stance = stepping.stances[side];
      if (!starts) stance.lead = 0.4 * source.motions[sample].distance * this.gait.scale;
      stance.down = starts ? time < this.departures[sample][side] : time >= this.arrivals[sample][side];
      if (!starts) stance.until = Math.max(0, this.arrivals[sample][side] - time) / rate;
      else if (side === (state.point.x > 0 ? 0 : 1))
        stance.until = (source.motions[sample].clip.duration - time) / rate;
      else stance.until = 0.4;
    }
  }

  /** Changes a clip's share at once. */
  private cut(share: Spring, halfLife: number): void {
    if (share.value === share.goal) return;
    settleSpring(share);
    this.inertia.cut(halfLife);
  }

  private advanceStop({ signals, settings, dt }: Cue): void {
    const { stopping, winding } = this.state;
    const { position, velocity, moveAngle } = signals;
    const { state } = this.stop;
    const { distance: authored, arrival, clip } = this.stop.source.motions[0];
    const pivot = settings.distanceMatching ? signals.pivot : null;
    const end = signals.stopping && settings.distanceMatching ? signals.stop : pivot;
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    winding.goal = 0;
    if (!end) {
      stopping.goal = 0;
      this.cut(stopping, 0.07);
      return;
    }
    const distance = authored * this.gait.scale;
    const left = Math.sqrt((end.point.x - position.x) ** 2 + (end.point.z - position.z) ** 2);
    const need = Math.min(
      1,
      (speed / Math.sqrt(this.gait.scale) - SLOW) / (FAST - SLOW),
      3 * Math.cos(moveAngle) - 2,
    );
    if (stopping.goal === 0 && stopping.value < 0.1 && need > 0 && left < distance && left > 0.2 * distance) {
      // The braking foot is the one that the gait would put down nearest to the right place.
      const { phase } = this.gait.player.state;
      const then = phase + (this.gait.state.cadence * Math.max(0, left - BRAKE_PLANT * distance)) / speed;
      state.point.x = Math.round(2 * then + 0.2) % 2 === 0 ? 1 : -1;
      stopping.goal = need;
      this.cut(stopping, 0.06);
      state.progress = 0;
    }
    if (stopping.goal === 0 && stopping.value === 0) return;
    const byDistance = (arrival * (1 - Math.sqrt(Math.min(1, left / distance)))) / clip.duration;
    state.progress =
      left > 1e-3 ? Math.max(state.progress, byDistance) : Math.min(1, state.progress + dt / clip.duration);
    this.state.rate =
      left > 1e-3 ? Math.max(0.2, (arrival - byDistance * clip.duration) / Math.max(end.time, dt)) : 1;
    if (pivot) winding.goal = pivot.side * stopping.goal;
    if (state.progress > 0.85) {
      stopping.goal = 0;
    }
  }

  private advanceStart({ signals, settings, dt }: Cue): void {
    const { state, gait } = this;
    const { starting } = state;
    const { velocity, mode, moveAngle } = signals;
    const player = this.start.state;
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    const distance = this.start.source.motions[0].distance * gait.scale;
    const fromRest = starting.value < 0.05 && gait.player.state.point.x * gait.scale < STANDING;
    const start =
      settings.distanceMatching && fromRest && starting.goal === 0 && speed > 0 && Math.abs(moveAngle) < 0.9
        ? signals.start
        : null;
    if (start && start.speed / Math.sqrt(gait.scale) > SLOW) {
      // A start that is much longer than its clip is gentle enough for the gait.
      const sharp = Math.min(1, Math.max(0, 2 - start.distance / (2 * distance)));
      starting.goal = sharp * Math.min(1, (start.speed / Math.sqrt(gait.scale) - SLOW) / (FAST - SLOW));
      this.cut(starting, 0.04);
      player.point.x = moveAngle < -0.05 ? -1 : 1;
      state.travelled = 0;
    }
    if (starting.goal === 0 && starting.value === 0) return;
    state.travelled += speed * dt;
    player.progress = Math.min(1, Math.sqrt(state.travelled / distance));
    state.rate = Math.max(
      0.2,
      (this.start.source.motions[0].clip.duration * speed) / (2 * distance * player.progress || 1),
    );
    // The gait waits in step with the clip, whose end is the first foot's touchdown.
    gait.player.state.phase = (player.point.x > 0 ? 1 : 0.5) - 0.45 * (1 - player.progress) - 1e-6;
    if (player.progress > 0.97 || mode !== 'ground' || signals.stopping) {
      starting.goal = 0;
      this.cut(starting, 0.06);
    }
  }
}
