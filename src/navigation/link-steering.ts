import { Vector3 } from 'three';
import { type Body, TICK } from '../movement/body.js';
import type { MovementSettings } from '../movement/settings.js';
import { flatDistance } from './clearance.js';
import type { Link } from './link.js';

/** m/s at which a link is taken with care, and is tried before it counts as one. */
export const CAREFUL = 2;
/** Metres in one tick that only a teleport covers. */
const TELEPORT = 1;
/** Metres short of the end that count as across. */
const ACROSS = 0.3;
/** Metres ahead on the link's line at which a body that is off the line aims. */
const LOOK_AHEAD = 0.6;
/** Metres below both ends at which it has fallen. */
const FALLEN = 1;
/** A body that goes fewer metres than this in these seconds is stuck. */
const HEADWAY = { metres: 0.1, seconds: 0.8 };

/** A body's progress over a link. */
export class LinkProgress {
  /** m/s at which it goes, where the link leaves that open. */
  pace = CAREFUL;
  hasJumped = false;
  /** Whether a vault, a mantle or a ladder has had the body. */
  hasClimbed = false;
  /** Where it last made headway. */
  readonly mark = new Vector3();
  /** Seconds since then. */
  stalled = 0;

  begin(position: Vector3, pace: number): this {
    this.pace = pace;
    this.hasJumped = this.hasClimbed = false;
    this.mark.copy(position);
    this.stalled = 0;
    return this;
  }
}

/** The inputs that a link needs. `sprint` is taken to be held. */
export interface LinkInput {
  readonly move: number[];
  jump: boolean;
  climb: boolean;
}

const way = new Vector3();
const wish = new Vector3();

/** Sets the input for one tick over a link, as a player would give it, and says how the crossing stands. */
export function steerOverLink(
  body: Body,
  link: Link,
  progress: LinkProgress,
  movement: MovementSettings,
  input: LinkInput,
): 'under way' | 'across' | 'failed' {
  const { position, mode } = body;
  const { kind, start, end } = link;
  const length = flatDistance(start, end);
  way.subVectors(end, start).setY(0).divideScalar(length);
  const along = wish.subVectors(position, start).dot(way);
  const isHeld = body.traversal.kind !== null;
  input.jump = input.climb = false;
  if (position.distanceTo(progress.mark) > TELEPORT) return 'failed';
  progress.hasClimbed ||= isHeld;
  progress.stalled += TICK;
  if (isHeld || position.distanceTo(progress.mark) > HEADWAY.metres) {
    progress.mark.copy(position);
    progress.stalled = 0;
  }
  if (!isHeld) {
    // A capsule rests on a brink until all of it is past, so one that is still above the end has further to go.
    const short = mode === 'ground' && position.y > end.y + ACROSS ? 0 : ACROSS;
    if (mode !== 'air' && along > length - short) return 'across';
    // To miss a ladder and land at its foot is no way down it.
    const lowest = kind === 'ladder' && !progress.hasClimbed ? start.y : Math.min(start.y, end.y);
    const hasFallen = mode !== 'swim' && position.y < lowest - FALLEN;
    if (hasFallen || progress.stalled > HEADWAY.seconds) return 'failed';
  }

  wish
    .copy(start)
    .addScaledVector(way, along + LOOK_AHEAD)
    .sub(position)
    .setY(0)
    .normalize();
  if (isHeld) wish.copy(way);
  let speed = progress.pace;
  // A ladder and a swim are slow enough at full stick.
  if (mode === 'swim' || body.traversal.kind === 'ladder') speed = movement.sprintSpeed;
  else if (kind === 'jump' && mode === 'ground' && !progress.hasJumped) {
    const flight = timeToFall(movement.jumpSpeed, start.y - end.y, movement.gravity);
    speed = Math.max(CAREFUL, (length - link.runUp) / flight);
    input.jump = progress.hasJumped = along >= link.runUp;
  } else if (mode === 'air' && !isHeld && (kind === 'jump' || progress.pace <= CAREFUL)) {
    // It steers to come down on the end. A stick at rest would give up its control in the air.
    const flight = timeToFall(body.velocity.y, position.y - end.y, movement.gravity);
    speed = Math.max(0.1, (length - along) / flight);
    input.jump = progress.hasJumped;
  }
  input.climb = kind !== 'drop' && !progress.hasClimbed && (kind !== 'jump' || mode === 'air');
  wish.multiplyScalar(Math.min(1, speed / movement.sprintSpeed));
  input.move[0] = wish.x;
  input.move[1] = wish.z;
  return 'under way';
}

/** Seconds until a body that is rising at some m/s is `drop` metres lower; or until its apex, if that is too low. */
function timeToFall(rising: number, drop: number, gravity: number): number {
  return Math.max(0.1, (rising + Math.sqrt(Math.max(0, rising * rising + 2 * gravity * drop))) / gravity);
}
