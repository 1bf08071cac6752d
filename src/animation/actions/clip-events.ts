import type { ClipEnd, Montage } from './montage.js';

interface ClipEvent {
  /** The name of the clip. */
  clip: string;
  slot: string;
}

/** @internal What playing clips have to tell, each without its time. */
export interface ClipEvents {
  notify: ClipEvent & { name: string };
  window: ClipEvent & { name: string; open: boolean };
  clipEnd: ClipEvent & { end: ClipEnd };
}

/** @internal */
export type QueuedEvent = {
  [Type in keyof ClipEvents]: { type: Type; event: ClipEvents[Type] };
}[keyof ClipEvents];

/** @internal Queues each marker that the montage has reached since it was last asked. */
export function passMarkers(montage: Montage, queue: QueuedEvent[]): void {
  const { markers, clip, slot } = montage;
  // Steps of 1/120 s don't add up exactly.
  for (; montage.next < markers.length && markers[montage.next].time <= montage.time + 1e-9; montage.next++) {
    const { kind, name } = markers[montage.next];
    if (kind === 'notify') queue.push({ type: 'notify', event: { clip, slot, name } });
    else setWindow(montage, name, kind === 'open', queue);
  }
}

/** @internal Opens the windows that a montage begins within. */
export function openWindows(montage: Montage, queue: QueuedEvent[]): void {
  const skipped = montage.markers.slice(0, montage.next);
  for (const { kind, name } of skipped) {
    if (kind === 'open' && !skipped.some((other) => other.kind === 'close' && other.name === name))
      setWindow(montage, name, true, queue);
  }
}

/** @internal Closes its windows, and tells of its end. */
export function endMontage(montage: Montage, end: ClipEnd, queue: QueuedEvent[]): void {
  for (const name of montage.open) setWindow(montage, name, false, queue);
  montage.end = end;
  queue.push({ type: 'clipEnd', event: { clip: montage.clip, slot: montage.slot, end } });
}

function setWindow(montage: Montage, name: string, open: boolean, queue: QueuedEvent[]): void {
  montage.open = open ? [...montage.open, name] : montage.open.filter((other) => other !== name);
  queue.push({ type: 'window', event: { clip: montage.clip, slot: montage.slot, name, open } });
}
