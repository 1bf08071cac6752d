import { Box3, Object3D, Vector3 } from 'three';
import { ROOM, ROOM_PLACES } from '../../src/analysis/experiment/room.js';
import { TICK_RATE } from '../../src/movement/body.js';
import { flatDistance } from '../../src/navigation/clearance.js';
import { Navigator } from '../../src/navigation/navigator.js';
import { nextRandom } from '../../src/steering/random.js';
import { type CompanionParticipant, companionParticipantOf } from '../../src/take/companion-participant.js';
import type { SituationEntry } from '../../src/take/companion-script.js';
import type { Box } from '../../src/take/level-data.js';
import { placeBox } from '../../src/take/level-instance.js';
import { Playback } from '../../src/take/playback.js';
import { type InputEntry, TAKE_FORMAT } from '../../src/take/take.js';

const upright = (x: number, z: number, width: number, depth: number, turn = 0): Box => ({
  center: [x, 1.1, z],
  size: [width, 2.2, depth],
  rotation: [0, turn, 0],
});

/** The experiment's room, with pillars, a slanted wall, a narrow corridor, and a fence round its yard. */
const BOXES = [
  ...(ROOM.boxes ?? []),
  upright(1, -6, 0.6, 0.6),
  upright(-2, -3, 0.5, 0.5, 30),
  upright(2, 2, 3, 0.2, 40),
  upright(2.2, 11, 5, 0.2),
  upright(2.2, 12.15, 5, 0.2),
  upright(0, 16, 16, 0.2),
  ...[-1, 1].flatMap((side) => [upright(8 * side, 11, 0.2, 10), upright(7 * side, 6.1, 2, 0.2)]),
];
/** Places that make for doors, corners and the alcove more often than chance would. */
const HAUNTS = [
  [-3, 6.1],
  [-3, 8],
  [-3, 4],
  [-7.4, 3],
  [5, -2],
  [-1, 11.57],
  [2, 11.57],
  [5.5, 11.57],
  [5.5, -11.5],
];

export interface Mishaps {
  /** Metres: the deepest that it was in a wall and in the player, and the furthest off the mesh. */
  inWall: number;
  inPlayer: number;
  offMesh: number;
  /** The longest seconds for which it stood still, far from a player whom it meant to follow, and when that ended. */
  stuck: number;
  stuckAt: number;
  retreats: number;
  redirects: number;
  /** Seconds that the player spent against it. */
  bumped: number;
}

/** Seeded play, with fights, jumps, sprints, rests and arrangements. */
export function playAtRandom(seed: number, seconds: number, watch?: (playback: Playback) => void): Mishaps {
  const dice = { seed: Math.imul(seed, 7919) };
  const between = (least: number, most: number): number => least + (most - least) * nextRandom(dice);
  const pick = <T>(list: readonly T[]): T => list[Math.floor(between(0, list.length))];
  const events: SituationEntry[] = [];
  for (let t = 30; t < seconds; t += between(40, 70)) {
    events.push(
      { t, enemy: [between(-4, 4), 0, between(-10, -7)], companionHealth: 1 },
      { t: t + 5, companionHealth: between(0.1, 0.4) },
      { t: t + 11, enemy: null, companionHealth: 1 },
    );
  }
  const input: InputEntry[] = [];
  const take = {
    format: TAKE_FORMAT,
    version: 1,
    duration: seconds,
    level: { boxes: BOXES },
    companion: ROOM_PLACES,
    events,
    input,
  } as const;
  const playback = new Playback(take);
  playback.follow(take);
  const { companion } = companionParticipantOf(playback) as CompanionParticipant;
  const { signals, simulation } = playback.character;
  const { position } = companion.character.signals;
  const navigator = new Navigator(playback.levelInstance.world, companion.character.settings.movement);
  const walls = BOXES.slice(1).map((box) => {
    const half = new Vector3().fromArray(box.size).multiplyScalar(0.5);
    const frame = placeBox(new Object3D(), { ...box, size: [1, 1, 1] });
    frame.updateMatrix();
    return { inverse: frame.matrix.invert(), bounds: new Box3(half.clone().negate(), half) };
  });
  const found: Mishaps = {
    inWall: 0,
    inPlayer: 0,
    offMesh: 0,
    stuck: 0,
    stuckAt: 0,
    retreats: 0,
    redirects: 0,
    bumped: 0,
  };
  const notify = companion.onEvent;
  companion.onEvent = (event) => {
    notify?.(event);
    if (event.type === 'yield') found.retreats++;
    if (event.type === 'redirect') found.redirects++;
  };
  const mark = { position: position.clone(), time: 0 };
  const point = new Vector3();
  const spell = { until: 0, target: new Vector3(), push: 0, sprint: false };
  for (let tick = 0; tick < seconds * TICK_RATE; tick++) {
    const t = tick / TICK_RATE;
    if (t >= spell.until) {
      const [x, z] = pick([
        pick(HAUNTS),
        pick(HAUNTS),
        [position.x, position.z],
        [between(-7, 7), between(-12, 16)],
      ]);
      spell.target.set(x, 0, z);
      spell.push = pick([0, 0.3, 0.3, 0.6, 1, 1]);
      spell.sprint = spell.push === 1 && between(0, 1) < 0.5;
      spell.until = t + between(0.3, spell.push ? 4 : 10);
    }
    if (tick % 24 === 0) {
      const push = flatDistance(spell.target, signals.position) < 0.6 ? 0 : spell.push;
      point.subVectors(spell.target, signals.position).setY(0).setLength(push);
      input.push({
        t,
        move: [point.x, point.z],
        sprint: spell.sprint,
        jump: between(0, 1) < 0.01,
        interact: between(0, 1) < 0.05,
      });
    }
    playback.playTo((tick + 1) / TICK_RATE);
    watch?.(playback);
    if (simulation.bumped) found.bumped += 1 / TICK_RATE;
    if (tick % 4 > 0) continue;
    for (const { inverse, bounds } of walls) {
      const gap = bounds.distanceToPoint(
        point
          .copy(position)
          .setY(position.y + 0.92)
          .applyMatrix4(inverse),
      );
      found.inWall = Math.max(found.inWall, 0.3 - gap);
    }
    found.inPlayer = Math.max(found.inPlayer, 0.6 - flatDistance(position, signals.position));
    if (tick % 24 === 0) found.offMesh = Math.max(found.offMesh, navigator.distanceToMesh(position));
    const isDue =
      companion.goal === 'follow' && !companion.clips[0] && position.distanceTo(signals.position) > 5;
    if (!isDue || position.distanceTo(mark.position) > 0.3)
      Object.assign(mark, { position: position.clone(), time: t });
    if (t - mark.time > found.stuck) Object.assign(found, { stuck: t - mark.time, stuckAt: t });
  }
  return found;
}
