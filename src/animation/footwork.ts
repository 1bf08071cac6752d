import { advanceSpring, createSpring } from '../math/smoothing.js';
import type { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import type { Spaces } from './blend-set.js';
import type { Cue } from './cue.js';
import type { Gait } from './gait.js';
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

  constructor(
    set: Spaces,
    build: Build,
    private readonly gait: Gait,
  ) {
    this.stop = new SpacePlayer(set.stop, build);
    this.start = new SpacePlayer(set.start, build);
    this.pivot = new SpacePlayer(set.pivot, build, true);
    this.state = {
      players: [this.stop, this.start, this.pivot].map((player) => player.state),
      stopping: createSpring(0.04),
      starting: createSpring(0.03),
      winding: createSpring(0.07),
      /** Metres since the start began. */
      travelled: 0,
    };
  }

  advance(cue: Cue): void {
    const { stopping, starting, winding } = this.state;
    this.advanceStop(cue);
    this.advanceStart(cue);
    advanceSpring(stopping, cue);
    advanceSpring(starting, cue);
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

  private advanceStop({ signals, dt }: Cue): void {
    const { stopping, winding } = this.state;
    const { position, velocity, moveAngle } = signals;
    const { state } = this.stop;
    const { distance: authored, arrival, clip } = this.stop.source.motions[0];
    const { pivot } = signals;
    const end = signals.stopping ? signals.stop : pivot;
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    winding.goal = 0;
    if (!end) {
      stopping.goal = 0;
      stopping.halfLife = 0.06;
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
      stopping.halfLife = 0.04;
      state.progress = 0;
    }
    if (stopping.goal === 0 && stopping.value === 0) return;
    const byDistance = (arrival * (1 - Math.sqrt(Math.min(1, left / distance)))) / clip.duration;
    state.progress =
      left > 1e-3 ? Math.max(state.progress, byDistance) : Math.min(1, state.progress + dt / clip.duration);
    if (pivot) winding.goal = pivot.side * stopping.goal;
    if (state.progress > 0.85) {
      stopping.goal = 0;
      stopping.halfLife = 0.15;
    }
  }

  private advanceStart({ signals, dt }: Cue): void {
    const { state, gait } = this;
    const { starting } = state;
    const { velocity, mode, moveAngle } = signals;
    const player = this.start.state;
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    const distance = this.start.source.motions[0].distance * gait.scale;
    const fromRest = starting.value < 0.05 && gait.player.state.point.x * gait.scale < STANDING;
    const start =
      fromRest && starting.goal === 0 && speed > 0 && Math.abs(moveAngle) < 0.9 ? signals.start : null;
    if (start && start.speed / Math.sqrt(gait.scale) > SLOW) {
      // A start that is much longer than its clip is gentle enough for the gait.
      const sharp = Math.min(1, Math.max(0, 2 - start.distance / (2 * distance)));
      starting.goal = sharp * Math.min(1, (start.speed / Math.sqrt(gait.scale) - SLOW) / (FAST - SLOW));
      starting.halfLife = 0.025;
      player.point.x = moveAngle < -0.05 ? -1 : 1;
      state.travelled = 0;
    }
    if (starting.goal === 0 && starting.value === 0) return;
    state.travelled += speed * dt;
    player.progress = Math.min(1, Math.sqrt(state.travelled / distance));
    if (starting.goal === 0) return;
    // The gait waits in step with the clip, whose end is the first foot's touchdown.
    gait.player.state.phase = (player.point.x > 0 ? 1 : 0.5) - 0.45 * (1 - player.progress) - 1e-6;
    if (player.progress > 0.85 || mode !== 'ground' || signals.stopping) {
      starting.goal = 0;
      starting.halfLife = 0.05;
    }
  }
}
