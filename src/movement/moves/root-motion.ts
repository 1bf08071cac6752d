import { Vector3 } from 'three';
import { wrapAngle } from '../../math/angles.js';
import { type MoveBody, TICK } from '../body.js';
import { isReleased } from '../inputs.js';
import { defineMove, type Move, type MoveContext } from '../move.js';
import { createWarp, warpStep } from '../root-motion/motion-warp.js';
import { type RootTrack, RootTransform, rootMotionBetween } from '../root-motion/root-track.js';
import { applyGravity } from './falling.js';
import { swim } from './swimming.js';

/** Where the step finds a clip's root motion, at the character's size. */
export interface RootTracks {
  rootOf(clip: string): RootTrack | undefined;
}

/** The clip that moves the body. Moves that name this object share it. */
export const ROOT_MOTION = {
  /** What the animation knows this playing of it by; 0 while there is none. */
  id: 0,
  clip: '',
  /** Seconds into the clip. */
  time: 0,
  /** Seconds of the clip in a second. */
  speed: 1,
  loop: false,
  /** Whether the body stays the clip's after its end, until that is stopped. */
  hold: false,
  /** Radians a second at which the stick or the aim may turn it. */
  turnRate: 0,
  /** m/s beside the clip's own, from a push or a fast landing. The ground brakes it as it would a stop. */
  drift: new Vector3(),
  /** The m/s that the body came in with and the clip lacks. The ground takes that away in a moment. */
  momentum: new Vector3(),
  /** Whether a game's move has kept the last step from it, which ends it. */
  passedOver: false,
  warp: createWarp(),
  /** m/s at which the body was coming down a step ago. */
  falling: 0,
  /** How many landings it has rolled out of. */
  rolls: 0,
};

export type RootMotionState = typeof ROOT_MOTION;

/** Seconds of a clip within which it has ended. Steps of 1/120 s don't add up exactly. */
export const END_OF_CLIP = 1e-9;

/** m/s² at which momentum is lost on the ground. A runner who stopped dead would be thrown by it. */
const GRIP = 50;

const step = { from: 0, to: 0, speed: 1 };
const motion = new RootTransform();

/** Begins a clip from rest, with no warp. */
export function beginRootMotion(
  state: RootMotionState,
  clip: Pick<RootMotionState, 'id' | 'clip' | 'time' | 'speed' | 'loop' | 'hold' | 'turnRate'>,
): void {
  state.id = clip.id;
  state.clip = clip.clip;
  state.time = clip.time;
  state.speed = clip.speed;
  state.loop = clip.loop;
  state.hold = clip.hold;
  state.turnRate = clip.turnRate;
  state.drift.set(0, 0, 0);
  state.momentum.set(0, 0, 0);
  state.passedOver = false;
  state.warp.to = 0;
}

/** Sets `target` to the part of a body's level velocity that a clip doesn't have as it begins. */
export function surplusOf(
  { velocity, yaw }: MoveBody,
  state: RootMotionState,
  track: RootTrack,
  target: Vector3,
): void {
  rootMotionBetween(track, state.time, Math.min(track.duration, state.time + TICK), motion).rotate(yaw);
  const speedSq = velocity.x * velocity.x + velocity.z * velocity.z;
  const shared = ((motion.x * velocity.x + motion.z * velocity.z) * state.speed) / (TICK * speedSq || 1);
  target.set(velocity.x, 0, velocity.z).multiplyScalar(1 - Math.min(1, Math.max(0, shared)));
}

/** Moves the body over the ground as a clip's root does. Its height is left to the ground, gravity or the water. */
export function createRootMotionMove(tracks: RootTracks): Move<RootMotionState, Record<never, never>> {
  return defineMove({
    name: 'root motion',
    drives: 'displacement',
    state: ROOT_MOTION,
    update(context, state) {
      if (state.id === 0) return;
      if (state.passedOver || !tracks.rootOf(state.clip)) state.id = 0;
      state.passedOver = true;
      context.consume('jump');
      context.body.jumpBufferTime = 0;
    },
    canStart: (_, state) => state.id !== 0,
    step: (context, state) => followRoot(context, state, tracks.rootOf(state.clip) as RootTrack),
  });
}

function followRoot(context: MoveContext, state: RootMotionState, track: RootTrack): void {
  const { body, displacement, action, dt } = context;
  const { duration } = track;
  const { yaw } = body;
  state.passedOver = false;
  if (body.mode === 'glide') body.mode = 'air';
  if (body.mode === 'air') applyGravity(context);
  else if (body.mode === 'swim') swim(context);
  body.yaw = yaw;

  step.from = state.time;
  step.to = state.time + TICK * state.speed;
  step.speed = state.speed;
  const ends = !state.loop && step.to >= duration - END_OF_CLIP;
  if (ends) step.to = duration;
  rootMotionBetween(track, step.from, step.to, motion).rotate(yaw);
  if (step.from < state.warp.to) warpStep(state.warp, track, step, body, motion);
  else if (step.to > step.from) motion.yaw += steeringOf(context, state);
  brake(context, state);
  // Nothing carries it past the place that it was to arrive at.
  if (step.from < state.warp.to && step.to >= state.warp.to) state.drift.copy(state.momentum.set(0, 0, 0));
  const x = state.drift.x + state.momentum.x;
  const z = state.drift.z + state.momentum.z;

  const perSecond = step.to > step.from ? state.speed / (step.to - step.from) : 0;
  body.velocity.x = motion.x * perSecond + x;
  body.velocity.z = motion.z * perSecond + z;
  // A landing ends its tick early, and the next step makes that up.
  displacement.x = (motion.x / TICK + x) * dt;
  displacement.z = (motion.z / TICK + z) * dt;
  context.face(yaw + motion.yaw);

  state.time = state.loop ? step.to % duration : step.to;
  if (state.time < step.to) state.warp.to = 0;
  if (step.to > step.from) {
    action.name = state.clip;
    action.progress = state.time / duration;
    action.turn = motion.yaw;
  }
  if (ends && !state.hold) state.id = 0;
}

function steeringOf({ body, input }: MoveContext, { turnRate }: RootMotionState): number {
  if (turnRate === 0 || (input.face === null && isReleased(input))) return 0;
  const off = wrapAngle((input.face ?? Math.atan2(input.move[0], input.move[1])) - body.yaw);
  return Math.min(turnRate * TICK, Math.max(-turnRate * TICK, off));
}

function brake({ body, settings, dt }: MoveContext, { drift, momentum }: RootMotionState): void {
  if (body.mode === 'air') return;
  const speed = drift.length();
  drift.setLength(Math.max(0, speed - (settings.braking + settings.brakingFriction * speed) * dt));
  momentum.setLength(Math.max(0, momentum.length() - GRIP * dt));
}
