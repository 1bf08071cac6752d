import type { RootTrack } from '../../movement/root-motion/root-track.js';
import { InputError, quote } from '../../settings/input-error.js';
import type { ActionSettings } from './action-settings.js';

/** All that a character with no avatar needs of a clip: its root's way, its notifies and its windows. */
export interface ActionTrack extends RootTrack, ActionSettings {
  readonly loop?: boolean;
}

/** By the clips' names. It is plain data, which JSON keeps exactly. */
export type ActionTracks = Readonly<Record<string, ActionTrack>>;

/** @internal */
export function checkActionTracks(tracks: ActionTracks): void {
  if (typeof tracks !== 'object' || tracks === null || Array.isArray(tracks))
    throw new InputError(
      `actions: expected what a character's actionTracks() returned, got ${quote(tracks)}`,
    );
  for (const [name, track] of Object.entries(tracks)) {
    const { duration, root } = Object(track);
    const hasRoot =
      Array.isArray(root) && root.length > 0 && root.length % 3 === 0 && root.every(Number.isFinite);
    if (!(hasRoot && duration >= 0 && duration < Infinity))
      throw new InputError(
        `actions.${name}: expected a duration, and a root with an x, a z and a yaw for each frame`,
      );
  }
}
