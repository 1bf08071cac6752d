import { advanceSpring, createSpring, settleSpring } from '../math/smoothing.js';
import { isFlying } from '../movement/body.js';
import type { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import type { Spaces } from './blend-set.js';
import type { Cue } from './cue.js';
import type { Gait } from './gait.js';
import type { Inertia } from './inertia.js';
import { SpacePlayer } from './space-player.js';

/** m/s upward that make leaving the ground a jump. */
const JUMP = 0.5;
/** Half-lives, in seconds, of leaving the ground by a jump, by a fall, and of coming back to it. */
const SPRING_OFF = 0.045;
const STEP_OFF = 0.11;
const TOUCH_DOWN = 0.04;

/** Jumps and falls. The fall is placed by time to land, so the legs reach for ground that is really there. */
export class Flight {
  readonly jump: SpacePlayer;
  /** Upright, and in a stride with the left or the right foot leading. All have the same point. */
  readonly falls: readonly SpacePlayer[];
  readonly state;

  constructor(
    set: Spaces,
    build: Build,
    private readonly gait: Gait,
    private readonly inertia: Inertia,
  ) {
    this.jump = new SpacePlayer(set.jump, build);
    this.falls = [set.fall, set.fallLeft, set.fallRight].map((space) => new SpacePlayer(space, build));
    this.state = {
      players: [this.jump, ...this.falls].map((player) => player.state),
      airborne: false,
      /** The share of the pose that the glide and the water have left to the air and the ground. */
      share: 1,
      /** m/s upward at take-off, and a step ago. */
      launch: 0,
      climb: 0,
      /** 1 when the left foot leads, −1 when the right does. */
      lead: 1,
      /** The share of the pose that is in the air, and the share of that which is still the jump. */
      air: createSpring(STEP_OFF),
      rising: createSpring(0.07),
      /** m/s ahead, negative when the right foot leads. */
      stride: createSpring(0.08),
      timeToLand: createSpring(0.04),
      fallen: createSpring(0.08),
    };
  }

  advance(cue: Cue): void {
    const { state } = this;
    const { velocity, mode } = cue.signals;
    const airborne = isFlying(mode);
    const leaves = airborne && !state.airborne;
    if (leaves) state.lead = this.gait.state.player.phase < 0.5 ? -1 : 1;
    if (leaves || (airborne && velocity.y > state.climb + JUMP)) state.launch = velocity.y;
    state.airborne = airborne;
    state.climb = velocity.y;

    if (airborne) this.aim(cue);
    if (leaves && state.air.value < 0.05) {
      for (const spring of [state.rising, state.stride, state.timeToLand, state.fallen]) settleSpring(spring);
    }
    if (mode !== 'swim') state.air.goal = airborne ? 1 : 0;
    // A drop may be over in a moment, so it fades in. A jump and a landing are cuts.
    if (state.air.value !== state.air.goal && (mode === 'ground' || (airborne && state.launch > JUMP))) {
      settleSpring(state.air);
      this.inertia.cut(airborne ? SPRING_OFF : TOUCH_DOWN);
    }
    advanceSpring(state.air, cue);
    advanceSpring(state.rising, cue);
    advanceSpring(state.stride, cue);
    advanceSpring(state.timeToLand, cue);
    advanceSpring(state.fallen, cue);
    for (let i = 0; i < this.falls.length; i++) this.falls[i].state.clock += cue.dt;
  }

  private aim({ signals, settings, limits }: Cue): void {
    const { state } = this;
    const { landing, velocity } = signals;
    const far = 1.2 * this.falls[0].source.space.max.x;
    const lands = landing !== null && landing.surface === 'ground' && settings.anticipation > 0;
    state.timeToLand.goal = lands ? Math.min(far, landing.time / settings.anticipation) : far;
    // A glide comes down gently from any height.
    state.fallen.goal = Math.min(1, signals.fallen / limits.fall, (velocity.y / limits.impact) ** 2);
    state.stride.goal = state.lead * Math.max(0, this.gait.state.ahead.value / this.gait.scale);

    const progress = state.launch > JUMP ? 1 - Math.max(0, velocity.y) / state.launch : 1;
    this.jump.state.progress = Math.max(0, progress);
    // A jump onto a ledge lands before it falls, so nearness to the ground ends it as well as the apex.
    state.rising.goal = progress < 0.85 ? Math.min(1, (1.5 * state.timeToLand.goal) / far) : 0;
  }

  addTo(pose: Pose): void {
    const { rising, stride, timeToLand, fallen } = this.state;
    const air = this.state.air.value * this.state.share;
    const jump = this.jump.state;
    jump.weight = air * rising.value;
    jump.point.x = stride.value;
    this.jump.mixInto(pose);

    const striding = Math.min(1, Math.max(-1, stride.value / (this.jump.source.space.max.x || Infinity)));
    for (let i = 0; i < this.falls.length; i++) {
      const fall = this.falls[i].state;
      const share = i === 0 ? 1 - Math.abs(striding) : Math.max(0, i === 1 ? striding : -striding);
      fall.weight = (air - jump.weight) * share;
      fall.point.x = timeToLand.value;
      fall.point.y = fallen.value;
      this.falls[i].mixInto(pose);
    }
  }
}
