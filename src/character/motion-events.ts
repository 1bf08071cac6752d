import { Vector3 } from 'three';
import type { Foot } from '../animation/feet/foot.js';
import type { MotionFrame } from '../animation/motion-frame.js';
import { isFlying, type Mode } from '../movement/body.js';
import { InputError, quote, unknownName } from '../settings/input-error.js';

/** The objects are reused: copy what you keep. */
export interface MotionEvents {
  footstep: {
    /** Seconds since the start. */
    time: number;
    foot: 'left' | 'right';
    /** On the ground under the foot. */
    readonly point: Vector3;
    /** That ground's normal. */
    readonly normal: Vector3;
    /** The body's m/s over the ground. */
    speed: number;
  };
  landing: {
    time: number;
    readonly point: Vector3;
    surface: 'ground' | 'water';
    /** m/s at which it came down. */
    speed: number;
    /** Metres that it had fallen. */
    fallen: number;
  };
}

type Listeners = { [T in keyof MotionEvents]: readonly ((event: MotionEvents[T]) => void)[] };

/** @internal Tells listeners of footsteps and landings, for sound and dust. */
export class MotionEventEmitter {
  /** As it was a step ago. */
  readonly state = { mode: 'ground' as Mode, speed: 0, fallen: 0 };
  private readonly listeners: Listeners = { footstep: [], landing: [] };
  private readonly footstep: MotionEvents['footstep'] = {
    time: 0,
    foot: 'left',
    point: new Vector3(),
    normal: new Vector3(),
    speed: 0,
  };
  private readonly landing: MotionEvents['landing'] = {
    time: 0,
    point: new Vector3(),
    surface: 'ground',
    speed: 0,
    fallen: 0,
  };

  on<T extends keyof MotionEvents>(type: T, listener: (event: MotionEvents[T]) => void): () => void {
    const listeners = this.listeners as Record<string, readonly unknown[]>;
    if (!Object.hasOwn(listeners, type))
      throw new InputError(`on: ${unknownName('event', String(type), Object.keys(listeners))}`);
    if (typeof listener !== 'function')
      throw new InputError(`on: expected a function, got ${quote(listener)}`);
    // The lists are replaced, never changed, so a listener may come or go during an event.
    listeners[type] = [...listeners[type], listener];
    return () => {
      listeners[type] = listeners[type].filter((other) => other !== listener);
    };
  }

  /** Call after each step. */
  emit({ signals, settings }: MotionFrame, feet: readonly Foot[] | undefined): void {
    const { state, landing, footstep } = this;
    const landed = isFlying(state.mode) && !isFlying(signals.mode);
    landing.speed = state.speed;
    landing.fallen = state.fallen;
    state.mode = signals.mode;
    state.speed = Math.max(0, -signals.velocity.y);
    state.fallen = signals.fallen;
    if (!settings.events) return;
    if (landed) {
      landing.time = signals.time;
      landing.point.copy(signals.position);
      landing.surface = signals.mode === 'swim' ? 'water' : 'ground';
      for (const listener of this.listeners.landing) listener(landing);
    }
    for (let side = 0; feet && side < 2; side++) {
      const { foothold, grade } = feet[side].alignment.state;
      if (!feet[side].state.landed || this.listeners.footstep.length === 0) continue;
      footstep.time = signals.time;
      footstep.foot = side === 0 ? 'left' : 'right';
      footstep.point.copy(foothold);
      footstep.normal.set(-grade.goal.x, 1, -grade.goal.z).normalize();
      footstep.speed = Math.hypot(signals.velocity.x, signals.velocity.z);
      for (const listener of this.listeners.footstep) listener(footstep);
    }
  }
}
