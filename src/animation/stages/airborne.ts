import { advanceSpring, createSpring, settleSpring } from '../../math/smoothing.js';
import { isFlying } from '../../movement/body.js';
import type { Proportions } from '../../rig/rig.js';
import type { BlendingStage } from '../blend-readout.js';
import type { Spaces } from '../blend-set/blend-set.js';
import { BlendSpacePlayer } from '../blend-space/player.js';
import { JUMP_SPEED } from '../locomotion/tuning.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';

/** Half-lives, in seconds, of leaving the ground by a jump, of leaving it by a fall, and of coming back to it. */
const TRANSITION = { jump: 0.055, fall: 0.11, landing: 0.04 };
/** Half-lives, in seconds, with which the blend spaces' inputs follow the flight. */
const HALF_LIFE = { rising: 0.07, stride: 0.11, timeToLand: 0.055, fallen: 0.08 };
/** The share of the pose below which nothing of the last flight is left to fade from. */
const FADED = 0.05;
/** How many times the fall space's longest time to land stands for no landing in sight. */
const FAR_LANDING = 1.2;
/** The progress of a jump at which the fall takes over. */
const JUMP_ENDING = 0.85;
/** The most of a jump that is played in a second. A ceiling or a slope can end the rise in one step. */
const JUMP_RATE = 3.5;
/** A jump has its whole share while the landing is at least that far off, divided by this. */
const JUMP_ROOM = 1.5;

/** Jumps and falls. The fall is placed by time to land, so the legs reach for ground that is really there. */
export class Airborne implements BlendingStage {
  readonly name = 'airborne';
  readonly state;
  readonly players;
  private readonly jump: BlendSpacePlayer;
  /** Upright, and in a stride with the left or the right foot leading. All have the same point. */
  private readonly falls: readonly BlendSpacePlayer[];

  constructor(spaces: Spaces, proportions: Proportions) {
    const [jump, fall, fallLeft, fallRight] = [
      spaces.jump,
      spaces.fall,
      spaces.fallLeft,
      spaces.fallRight,
    ].map((space) => new BlendSpacePlayer(space, proportions));
    this.jump = jump;
    this.falls = [fall, fallLeft, fallRight];
    this.players = { jump, fall, fallLeft, fallRight };
    this.state = {
      players: [jump, ...this.falls].map((player) => player.state),
      airborne: false,
      /** m/s upward at take-off. */
      launch: 0,
      /** m/s upward a step ago. */
      climb: 0,
      /** 1 when the left foot leads, −1 when the right does. */
      lead: 1,
      /** The share of the pose that is in the air. */
      air: createSpring(TRANSITION.fall),
      /** The share of that which is still the jump. */
      rising: createSpring(HALF_LIFE.rising),
      /** m/s ahead, negative when the right foot leads. */
      stride: createSpring(HALF_LIFE.stride),
      timeToLand: createSpring(HALF_LIFE.timeToLand),
      /** From 0 to 1, for a long fall. */
      fallen: createSpring(HALF_LIFE.fallen),
    };
  }

  update(context: PoseContext, frame: MotionFrame): void {
    const { state } = this;
    const { velocity, mode } = frame.signals;
    const airborne = isFlying(mode);
    const leaves = airborne && !state.airborne;
    if (leaves) state.lead = context.gaitPhase < 0.5 ? -1 : 1;
    const thrownAgain = airborne && !leaves && velocity.y > state.climb + JUMP_SPEED;
    if (leaves || thrownAgain) {
      state.launch = velocity.y;
      this.jump.state.progress = 0;
    }
    if (thrownAgain) context.transition = TRANSITION.jump;
    state.airborne = airborne;
    state.climb = velocity.y;

    if (airborne) this.followFlight(context, frame);
    if (leaves && state.air.value < FADED) {
      for (const spring of [state.rising, state.stride, state.timeToLand, state.fallen]) settleSpring(spring);
    }
    if (mode !== 'swim') state.air.goal = airborne ? 1 : 0;
    // A drop may be over in a moment, so it fades in. A jump and a landing are cuts.
    if (
      state.air.value !== state.air.goal &&
      (mode === 'ground' || (airborne && state.launch > JUMP_SPEED))
    ) {
      settleSpring(state.air);
      context.transition = airborne ? TRANSITION.jump : TRANSITION.landing;
    }
    advanceSpring(state.air, frame);
    advanceSpring(state.rising, frame);
    advanceSpring(state.stride, frame);
    advanceSpring(state.timeToLand, frame);
    advanceSpring(state.fallen, frame);
    for (let i = 0; i < this.falls.length; i++) this.falls[i].state.clock += frame.dt;
    context.shares.air = state.air.value;
  }

  evaluate({ pose, shares }: PoseContext): void {
    const { rising, stride, timeToLand, fallen } = this.state;
    const air = shares.matchedJump ? 0 : shares.air * (shares.dry - shares.dry * shares.glide);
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

  /** The three falls are listed as one. */
  readInputs(inputs: Record<string, number[]>): void {
    const fall = this.falls.find(({ active }) => active);
    if (fall) inputs.fall = fall.inputs();
    delete inputs.fallLeft;
    delete inputs.fallRight;
  }

  private followFlight({ gait }: PoseContext, { signals, settings, limits, dt }: MotionFrame): void {
    const { state } = this;
    const { landing, velocity } = signals;
    const far = FAR_LANDING * this.falls[0].source.space.max.x;
    const lands = landing !== null && landing.surface === 'ground' && settings.anticipation > 0;
    state.timeToLand.goal = lands ? Math.min(far, landing.time / settings.anticipation) : far;
    // A glide comes down gently from any height.
    state.fallen.goal = Math.min(1, signals.fallen / limits.fall, (velocity.y / limits.impact) ** 2);
    state.stride.goal =
      state.lead * Math.max(0, Math.min(this.jump.source.space.max.x, gait.ahead / gait.scale));

    const progress = state.launch > JUMP_SPEED ? 1 - Math.max(0, velocity.y) / state.launch : 1;
    const jump = this.jump.state;
    jump.progress = Math.max(jump.progress, Math.min(progress, jump.progress + JUMP_RATE * dt));
    // A jump onto a ledge lands before it falls, so nearness to the ground ends it as well as the apex.
    state.rising.goal = progress < JUMP_ENDING ? Math.min(1, (JUMP_ROOM * state.timeToLand.goal) / far) : 0;
  }
}
