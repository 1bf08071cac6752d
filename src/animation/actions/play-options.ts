import { Vector3 } from 'three';
import type { BodyPart } from '../../rig/bone-mask.js';
import { checkAngle, checkNumber, type Point, readPoint } from '../../settings/arguments.js';
import { InputError, quote, unknownName } from '../../settings/input-error.js';
import { type OptionNames, warnOfUnknownOptions } from '../../settings/options.js';
import type { ActionDescription, ActionLibrary } from './action-library.js';
import { ROUNDING } from './action-settings.js';
import type { Marker, Montage } from './montage.js';
import { DEFAULT_SLOT } from './slots.js';

/** Where motion warping takes the character. */
export interface WarpTarget {
  /** Where it is to stand as the window closes. Its height is left to the ground. */
  position: Point;
  /** Radians to arrive with. By default the clip is turned until its travel points at the position. */
  yaw?: number;
  /** m/s at which the position is moving, so that the character makes for where it will be. */
  velocity?: Point;
}

export interface WarpOptions extends WarpTarget {
  /** One of the clip's windows, or seconds into it as `[from, to]`. The default is its window `warp`, or all of it. */
  window?: string | readonly number[];
}

/** What is left out is as the blend set says of the clip. */
export interface PlayClipOptions {
  /** In the default slot, the part that it plays on. `upper`, the default, leaves the hips and legs to the movement. */
  body?: BodyPart;
  /** Each slot plays one clip at a time, on its own bones: `whole`, `upper`, `leftArm`, `rightArm` or the blend set's. */
  slot?: string;
  /** Whether it repeats until it is stopped. */
  loop?: boolean;
  /** Whether it stays on its last frame until it is stopped. */
  hold?: boolean;
  /** Seconds of the clip in a second. The default is 1. */
  speed?: number;
  /** Its share of its bones, from 0 to 1. The default is 1. */
  weight?: number;
  /** Seconds into the clip at which it begins. */
  startTime?: number;
  /** Seconds. The default is 0.2. */
  fadeIn?: number;
  /** Seconds. The default is 0.25. */
  fadeOut?: number;
  /** Whether it begins again if it is playing already. */
  restart?: boolean;
  /** Whether its travel and turn move the character, in place of the stick. It then plays on the whole body. */
  rootMotion?: boolean;
  /** Radians that its root motion sets off facing. The default is the facing. */
  yaw?: number;
  /** Radians a second at which the stick or the aim may turn its root motion. The default is 0. */
  turnRate?: number;
  /** Bends its root motion to reach a target. */
  warp?: WarpOptions;
}

/** @internal A checked target. Without a window it moves that of the warp in hand. */
export interface ResolvedWarp {
  readonly window?: readonly number[];
  readonly position: Vector3;
  readonly velocity: Vector3;
  readonly yaw?: number;
}

const PLAY_OPTIONS: OptionNames<PlayClipOptions> = {
  body: true,
  slot: true,
  loop: true,
  hold: true,
  speed: true,
  weight: true,
  startTime: true,
  fadeIn: true,
  fadeOut: true,
  restart: true,
  rootMotion: true,
  yaw: true,
  turnRate: true,
  warp: true,
};
const WARP_OPTIONS: OptionNames<WarpOptions> = { position: true, yaw: true, velocity: true, window: true };
const FLAGS = ['loop', 'hold', 'restart', 'rootMotion'] as const;
/** Seconds. */
const FADE = { in: 0.2, out: 0.25, longest: 1e9 };
/** The most loops of root motion in a second. */
const FASTEST_LOOP = 120;

/** @internal Checks what `play` was given, and fills in the rest. */
export function montageOf(
  library: ActionLibrary,
  clip: string,
  options: PlayClipOptions,
  id: number,
): Montage {
  warnOfUnknownOptions('play', options, PLAY_OPTIONS);
  const own = library.describe(clip);
  if (!own) throw new InputError(`play: ${unknownName('clip', String(clip), library.names)}`);
  const { body, speed = 1, weight = 1, startTime = 0, turnRate = 0, yaw = 0, warp } = options;
  if (body !== undefined && body !== 'upper' && body !== 'whole')
    throw new InputError(`body: expected "upper" or "whole", got ${quote(body)}`);
  if (!(speed > 0 && speed < Infinity))
    throw new InputError(`speed: expected a number above 0, got ${quote(speed)}`);
  checkAngle('yaw', yaw);
  // As text, "false" would be taken for true.
  for (const name of FLAGS) {
    if (typeof options[name] === 'string')
      throw new InputError(`${name}: expected true or false, got ${quote(options[name])}`);
  }

  const slot = options.slot ?? (body === undefined ? own.slot : undefined) ?? DEFAULT_SLOT;
  const layer = layerOf(library, slot);
  const partial = slot === DEFAULT_SLOT ? body === 'upper' : library.maskOf(slot)?.whole === false;
  const rootMotion = Boolean(options.rootMotion ?? (warp !== undefined || (own.rootMotion && !partial)));
  if (rootMotion && partial)
    throw new InputError(
      `rootMotion: it needs the whole body, not ${quote(slot === DEFAULT_SLOT ? body : slot)}`,
    );
  if (warp !== undefined && !rootMotion) throw new InputError('warp: it needs root motion');

  const duration = rootMotion ? (library.rootOf(clip)?.duration ?? 0) : own.duration;
  const loop = duration > 0 && Boolean(options.loop ?? own.loop);
  if (loop && rootMotion) checkNumber('speed', speed, 0, FASTEST_LOOP * duration);
  const markers = markersOf(own, duration);
  const time = checkNumber('startTime', startTime, 0, duration);
  const next = markers.findIndex((marker) => marker.time >= time);
  return {
    id,
    clip,
    slot,
    mask: slot === DEFAULT_SLOT ? (body ?? (rootMotion || own.rootMotion ? 'whole' : 'upper')) : slot,
    layer,
    duration,
    speed: Number(speed),
    loop,
    // A single pose is held.
    hold: duration === 0 || Boolean(options.hold ?? own.hold),
    rootMotion,
    turnRate: checkNumber('turnRate', turnRate, 0, 1e9),
    weight: checkNumber('weight', weight, 0, 1),
    markers,
    fadeIn: checkNumber('fadeIn', options.fadeIn ?? own.fadeIn ?? FADE.in, 0, FADE.longest),
    fadeOut: checkNumber('fadeOut', options.fadeOut ?? own.fadeOut ?? FADE.out, 0, FADE.longest),
    time,
    faded: 0,
    gone: 0,
    playing: true,
    end: null,
    next: next < 0 ? markers.length : next,
    open: [],
    hipsTurn: [0, 0, 0, 1],
  };
}

/** @internal */
export function layerOf({ slotNames }: ActionLibrary, slot: string): number {
  if (!slotNames.includes(slot))
    throw new InputError(`slot: ${unknownName('slot', String(slot), slotNames)}`);
  return slotNames.indexOf(slot);
}

/** @internal The seconds at which a window of a clip opens and closes. */
export function windowOf({ markers, clip }: Montage, name: string): number[] {
  const edges = markers.filter(({ kind }) => kind !== 'notify');
  const times = edges.filter((edge) => edge.name === name).map(({ time }) => time);
  if (times.length > 0) return times;
  const known = [...new Set(edges.map((edge) => edge.name))];
  throw new InputError(`the clip ${quote(clip)} has an ${unknownName('window', String(name), known)}`);
}

/** @internal */
export function resolveTarget(target: WarpTarget): ResolvedWarp {
  warnOfUnknownOptions('warp', target, WARP_OPTIONS);
  const { position, yaw, velocity = [0, 0, 0] } = target ?? {};
  if (position === undefined) throw new InputError(`warp: expected { position }, got ${quote(target)}`);
  checkAngle('warp.yaw', yaw ?? 0);
  return {
    position: readPoint('warp.position', position),
    velocity: readPoint('warp.velocity', velocity, new Vector3()),
    yaw,
  };
}

/** @internal */
export function resolveWarp(montage: Montage, options: WarpOptions): ResolvedWarp {
  const target = resolveTarget(options);
  const { markers, duration } = montage;
  const named = markers.some(({ kind, name }) => kind === 'open' && name === 'warp');
  const given = options.window ?? (named ? 'warp' : [0, duration]);
  const window = typeof given === 'string' ? windowOf(montage, given) : given;
  if (
    !(
      Array.isArray(window) &&
      window.length === 2 &&
      window[0] >= 0 &&
      window[0] < window[1] &&
      window[1] <= duration + ROUNDING
    )
  )
    throw new InputError(
      `warp.window: expected a name, or a start and a later end within ${duration.toFixed(3)} s, got ${quote(given)}`,
    );
  return { ...target, window: window.map((time) => Math.min(time, duration)) };
}

function markersOf({ notifies = {}, windows = {} }: ActionDescription, duration: number): Marker[] {
  const marker = (kind: Marker['kind'], name: string, time: number): Marker => ({
    kind,
    name,
    time: Math.min(duration, time),
  });
  return [
    ...Object.entries(windows).map(([name, [from]]) => marker('open', name, from)),
    ...Object.entries(notifies).flatMap(([name, times]) =>
      [times].flat().map((time) => marker('notify', name, time)),
    ),
    ...Object.entries(windows).map(([name, [, to]]) => marker('close', name, to)),
  ].sort((a, b) => a.time - b.time);
}
