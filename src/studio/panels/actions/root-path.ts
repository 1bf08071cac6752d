import type { Vector3 } from 'three';
import { DEGREE, wrapAngle } from '../../../math/angles.js';
import { readLevel } from '../../../take/level.js';
import { LevelInstance } from '../../../take/level-instance.js';
import { Playback } from '../../../take/playback.js';
import type { Session } from '../../session.js';
import { giveClips } from '../../side.js';
import type { ActionClip } from './action-clip.js';
import { auditionTake, LEAD_IN, type WarpPlace } from './audition.js';

/** The most points of a path. */
export const PATH_POINTS = 300;
/** Seconds between them, in a clip that is short enough. */
const SPACING = 1 / 30;

let ground: LevelInstance | undefined;

/** The way that a clip takes the character. */
export interface TracedPath {
  /** From the start of the clip to its end, evenly in time. */
  readonly points: readonly Vector3[];
  /** Where it is as the warp's window closes. */
  readonly arrival: WarpPlace;
}

/** Runs a clip through the step, with A's settings and clips and the avatar's legs. */
export function traceRootPath(session: Session, clip: ActionClip, target: WarpPlace | null): TracedPath {
  const { duration, settings } = clip;
  ground ??= new LevelInstance(readLevel('flat'));
  const playback = new Playback(auditionTake(clip, target), session.settings, ground, session.game.own);
  giveClips(playback, session, session.work.a);
  const closes = Math.min(duration, settings.windows?.warp?.[1] ?? duration);
  const spans = Math.min(PATH_POINTS - 2, Math.max(1, Math.round(duration / SPACING)));
  const times = [...Array.from({ length: spans + 1 }, (_, i) => (duration * i) / spans), closes];
  let arrival = { x: 0, z: 0, yaw: 0 };
  const points = times
    .sort((a, b) => a - b)
    .map((time) => {
      playback.playTo(LEAD_IN + time);
      const { position, yaw } = playback.character.simulation.state.body;
      if (time === closes) arrival = { x: position.x, z: position.z, yaw: wrapAngle(yaw) / DEGREE };
      return playback.character.signals.position.clone();
    });
  return { points, arrival };
}
