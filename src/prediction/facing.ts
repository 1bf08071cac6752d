import { Vector3 } from 'three';
import type { Window } from '../history/window.js';
import { DEGREE, wrapAngle } from '../math/angles.js';
import type { PlatformDelta } from '../math/platform-delta.js';
import { advanceSpring, createSpring, settleSpring } from '../math/smoothing.js';
import type { FlickFilter } from './flicks.js';
import type { Observation } from './observation.js';
import type { HistorySettings } from './settings.js';
import type { PathSignals } from './signals.js';
import type { WallAnticipation } from './wall-anticipation.js';

/** Metres that a slow body must get from where it came to rest before it counts as going somewhere. */
const CREEP = 0.15;
/** A turn this near to half a circle could go either way, so it keeps to the side it has begun on. */
const REVERSAL = 160 * DEGREE;
/** How far the general direction may wander during flicks before the facing follows it. */
const SLACK = 15 * DEGREE;
/** Below this speed, in m/s, there is no direction of travel. */
const STILL = 0.01;

/** The general direction of travel. */
export class Facing {
  readonly state = {
    yaw: createSpring(1),
    /** The direction that it is turning to. */
    heading: 0,
    /** Where it last counted as travelling. */
    anchor: new Vector3(),
    /** A track may begin in motion. Until this time the facing takes the direction at once. */
    snapsUntil: 0,
    /** Whether it keeps the yaw that an action left it with. It would otherwise turn to follow a side step. */
    kept: false,
  };
  private settings!: HistorySettings['facing'];
  private readonly mean = new Vector3();

  constructor(
    private readonly filter: FlickFilter,
    private readonly window: Window,
    private readonly wallAnticipation: WallAnticipation['state'],
  ) {}

  configure(settings: HistorySettings['facing']): void {
    this.settings = settings;
  }

  reset(observation: Observation, snaps: boolean): void {
    this.state.heading = this.state.yaw.goal = wrapAngle(observation.yaw);
    settleSpring(this.state.yaw);
    this.state.anchor.copy(observation.position);
    this.state.snapsUntil = observation.time + (snaps ? 0.1 : 0);
  }

  applyDelta(delta: PlatformDelta): void {
    delta.move(this.state.anchor);
    this.state.heading += delta.yaw;
    this.state.yaw.value += delta.yaw;
  }

  /** Sets `facing` and `moveAngle`. */
  update(observation: Observation, signals: PathSignals): void {
    const { state } = this;
    const { yaw, snapsUntil } = state;
    const steered = observation.stickX !== 0 || observation.stickZ !== 0 || observation.mode === 'glide';
    state.kept = observation.acts || (state.kept && !steered);
    yaw.value += observation.turn;
    if (observation.aims) {
      yaw.goal = this.state.heading = observation.aim;
      this.state.anchor.copy(observation.position);
    } else if (state.kept) {
      yaw.goal = state.heading;
      state.anchor.copy(observation.position);
    } else {
      this.follow(observation);
      const { heading } = this.state;
      yaw.goal =
        heading + wrapAngle(this.wallAnticipation.yaw - heading) * this.wallAnticipation.weight.value;
    }
    if (observation.time - observation.dt < snapsUntil - 1e-9) settleSpring(yaw);
    else this.turn(observation);
    yaw.value = signals.facing = wrapAngle(yaw.value);
    const { x, z } = observation.velocity;
    signals.moveAngle = x * x + z * z > STILL * STILL ? wrapAngle(Math.atan2(x, z) - yaw.value) : 0;
  }

  private follow({ position, velocity }: Observation): void {
    const { anchor } = this.state;
    const least = this.settings.restSpeed ** 2;
    let travel = this.filter.velocityOver(this.window, this.mean);
    // In a reversal the mean still points the old way, and waiting for it would run the body backward.
    const reverses = travel.x * velocity.x + travel.z * velocity.z < 0 && this.filter.state.reversals < 2;
    if (reverses && velocity.x * velocity.x + velocity.z * velocity.z > least) travel = velocity;
    if (travel.x * travel.x + travel.z * travel.z < least) {
      travel = this.mean.subVectors(position, anchor);
      if (travel.x * travel.x + travel.z * travel.z < CREEP * CREEP) return;
    }
    // Flicks never quite cancel, so the path wanders beneath them. Once they are under way, that is ignored.
    const slack = SLACK * Math.min(1, Math.max(0, (this.filter.state.lasted - 0.4) / 0.2));
    const gap = wrapAngle(Math.atan2(travel.x, travel.z) - this.state.heading);
    this.state.heading += gap - Math.min(slack, Math.max(-slack, gap));
    anchor.copy(position);
  }

  private turn(observation: Observation): void {
    const { yaw } = this.state;
    let gap = wrapAngle(yaw.goal - yaw.value);
    if (Math.abs(gap) > REVERSAL) {
      const begun = Math.abs(yaw.velocity) > 1 ? yaw.velocity : Math.PI - Math.abs(gap) < 1e-6 ? 1 : gap;
      if (begun * gap < 0) gap -= 2 * Math.PI * Math.sign(gap);
    }
    const before = yaw.value;
    const most = this.settings.maxRate * DEGREE;
    yaw.goal = before + gap;
    yaw.halfLife = this.settings.halfLife;
    advanceSpring(yaw, observation);
    yaw.value = Math.min(before + most * observation.dt, Math.max(before - most * observation.dt, yaw.value));
    yaw.velocity = Math.min(most, Math.max(-most, yaw.velocity));
  }
}
