import { TRACE_RATE } from '../../../analysis/trace.js';
import type { ActionSettings } from '../../../animation/actions/action-settings.js';
import { InputError, quote } from '../../../settings/input-error.js';

/** One firing of a notify, or one window. */
export interface Mark {
  readonly kind: 'notify' | 'window';
  readonly name: string;
  /** Seconds into the clip: one for a notify, and the opening and the close for a window. */
  readonly times: readonly number[];
}

/** What a drag or a key moves: all of a mark, or by its index one end of a window. */
export type Grip = 'whole' | 0 | 1;

/** Seconds. */
export const FRAME = 1 / TRACE_RATE;

export function marksOf({ notifies = {}, windows = {} }: ActionSettings): Mark[] {
  return [
    ...Object.entries(notifies).flatMap(([name, times]) =>
      [times].flat().map((time): Mark => ({ kind: 'notify', name, times: [time] })),
    ),
    ...Object.entries(windows).map(([name, times]): Mark => ({ kind: 'window', name, times })),
  ];
}

/** Marks as a blend set holds them. Notifies of one name become one with several times. */
export function settingsOf(marks: readonly Mark[]): Pick<ActionSettings, 'notifies' | 'windows'> {
  const notifies = new Map<string, number[]>();
  const windows = new Map<string, readonly number[]>();
  for (const { kind, name, times } of marks) {
    if (name === '') throw new InputError(`A ${kind} needs a name.`);
    // A file's reader drops this key.
    if (name === '__proto__') throw new InputError(`A ${kind} can't be named ${quote(name)}.`);
    if (!times.every((time) => time >= 0))
      throw new InputError(`The ${kind} ${quote(name)} needs a time of 0 s or more.`);
    if (kind === 'notify') notifies.set(name, [...(notifies.get(name) ?? []), ...times]);
    else if (windows.has(name)) throw new InputError(`The clip has a window ${quote(name)} already.`);
    else windows.set(name, times);
  }
  return {
    notifies: Object.fromEntries(
      [...notifies].map(([name, times]) => [name, times.length > 1 ? times.sort((a, b) => a - b) : times[0]]),
    ),
    windows: Object.fromEntries(windows),
  };
}

export function isSameMark(a: Mark, b: Mark | null): boolean {
  return a.kind === b?.kind && a.name === b.name && a.times.every((time, i) => time === b.times[i]);
}

/** A notify at a time, or a window that opens then, under a name that no other has. */
export function newMark(kind: Mark['kind'], time: number, duration: number, others: readonly Mark[]): Mark {
  let name: string = kind;
  for (let n = 2; others.some((other) => other.name === name); n++) name = `${kind} ${n}`;
  if (kind === 'notify') return { kind, name, times: [onFrame(time, duration)] };
  const length = Math.max(FRAME, duration / 5);
  const from = onFrame(Math.min(time, duration - length), duration);
  return { kind, name, times: [from, onFrame(from + length, duration)] };
}

/** A mark that has been moved by some seconds, to a whole frame. It stays within the clip, and a window stays open. */
export function moveMark(mark: Mark, grip: Grip, seconds: number, duration: number): Mark {
  const [from, to = from] = mark.times;
  if (grip === 0) return { ...mark, times: [onFrame(from + seconds, Math.max(0, to - FRAME)), to] };
  if (grip === 1) return { ...mark, times: [from, onFrame(Math.max(from + FRAME, to + seconds), duration)] };
  const start = onFrame(from + seconds, Math.max(0, duration - (to - from)));
  return { ...mark, times: mark.times.map((time) => roundDown(start + time - from)) };
}

function onFrame(time: number, latest: number): number {
  return roundDown(Math.min(latest, Math.max(0, Math.round(time / FRAME) * FRAME)));
}

/** To a millisecond. Rounded up, a mark would fire a tick after its frame. */
function roundDown(time: number): number {
  return Math.floor(time * 1000 + 1e-3) / 1000;
}
