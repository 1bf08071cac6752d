import type { Vector3 } from 'three';
import type { Herd } from '../../../herd/herd.js';
import { HerdParticipant } from '../../../take/herd-participant.js';
import type { Playback } from '../../../take/playback.js';

export function herdOf({ participants }: Playback): Herd | undefined {
  return participants.find((participant) => participant instanceof HerdParticipant)?.herd;
}

/** Moves `target` to the middle of the elk, if there are any. */
export function focusOnHerd(playback: Playback, target: Vector3): void {
  const elk = herdOf(playback)?.elk;
  if (!elk?.count) return;
  target.fromArray(
    [elk.x, elk.y, elk.z].map((values) => values.reduce((sum, value) => sum + value) / elk.count),
  );
}
