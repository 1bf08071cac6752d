import { Vector3 } from 'three';
import type { Settings } from '../../character/settings.js';
import { hidesPlayer, type Policy } from '../../companion/blackboard.js';
import type { Companion } from '../../companion/companion.js';
import { DEGREE, TURN } from '../../math/angles.js';
import { TICK, TICK_RATE } from '../../movement/body.js';
import { flatDistance } from '../../navigation/clearance.js';
import { nextRandom } from '../../steering/random.js';
import { type CompanionParticipant, companionParticipantOf } from '../../take/companion-participant.js';
import type { LevelInstance } from '../../take/level-instance.js';
import { Playback } from '../../take/playback.js';
import { type InputEntry, TAKE_FORMAT, type Take } from '../../take/take.js';
import { ROOM, ROOM_PLACES } from './room.js';
import { ROUTES } from './routes.js';

/** A policy under test. The radius is proximity's, in metres. */
export interface Contender {
  policy: Policy;
  radius?: number;
}

/** A route as it went with no companion. */
export interface TrialRecording {
  take: Take;
  /** Where the companion is to stand. */
  spot: Vector3;
  /** For each tick from 0. */
  positions: Vector3[];
  atWall: boolean[];
}

export type EventKind =
  'retreat' | 'needless retreat' | 'redirected' | 'abandoned' | 'blocked' | 'deflected' | 'camera crossing';

export interface YieldTrial {
  /** Metres by which the companion-free route clears the companion's first footprint. Below 0 it doesn't. */
  clearance: number;
  /** Seconds. */
  blocked: number;
  events: { t: number; kind: EventKind }[];
}

/** Ticks between changes of the stick, and of its noise. */
const EVERY = { stick: 2, noise: 8 };
/** Seconds after a bump in which lost speed is still put down to it. */
const RECOVERY = 0.5;
/** Metres: sideways along the companion that make a deflection, and from its point that make a retreat abandoned. */
const DEFLECTED = 0.05;
const ABANDONED = 0.3;

/** Plays a route with no companion. `noise` is the standard deviation of the stick's direction, in radians. */
export function recordRoute(
  route: number,
  seed: number,
  noise: number,
  settings: Settings,
  stage?: LevelInstance,
): TrialRecording {
  const random = { seed: Math.imul(seed, 7919) + route * 104729 };
  const between = (least: number, most: number): number => least + (most - least) * nextRandom(random);
  const { radius, runSpeed, sprintSpeed } = settings.movement;
  const bodies = { contact: radius + settings.companion.radius, sprint: sprintSpeed };
  const { start, companion, duration, intend } = ROUTES[route].stage(between, bodies);
  const spot = new Vector3(companion[0], 0, companion[1]);
  const origin = new Vector3(start[0], 0, start[1]);
  const [x, z] = intend(origin, origin)?.toward ?? companion;
  const input: InputEntry[] = [];
  const take = {
    format: TAKE_FORMAT,
    version: 1,
    duration: Math.min(60, Math.ceil(duration * 10) / 10),
    level: ROOM,
    start: { position: origin.toArray(), yaw: Math.atan2(x - origin.x, z - origin.z) / DEGREE },
    preset: settings,
    input,
  } as const;
  const playback = new Playback(take, undefined, stage);
  playback.follow(take);
  const { signals, simulation } = playback.character;
  const recording: TrialRecording = { take, spot, positions: [origin], atWall: [false] };
  let wobble = 0;
  for (let tick = 0; tick < Math.round(take.duration * TICK_RATE); tick++) {
    if (tick % EVERY.noise === 0)
      wobble = noise * Math.sqrt(-2 * Math.log(1 - between(0, 1))) * Math.cos(between(0, TURN));
    if (tick % EVERY.stick === 0) {
      const intent = intend(signals.position, signals.stop?.point ?? signals.position);
      const sprint = intent !== null && intent.speed > runSpeed;
      const push = intent ? intent.speed / (sprint ? sprintSpeed : runSpeed) : 0;
      const yaw = intent
        ? Math.atan2(intent.toward[0] - signals.position.x, intent.toward[1] - signals.position.z)
        : 0;
      const move = [Math.sin(yaw + wobble), Math.cos(yaw + wobble)].map(
        (part) => Math.round(part * push * 1e4) / 1e4 + 0,
      );
      if (String(move) !== String(input.at(-1)?.move)) input.push({ t: tick / TICK_RATE, move, sprint });
    }
    playback.playTo((tick + 1) / TICK_RATE);
    recording.positions.push(signals.position.clone());
    recording.atWall.push(simulation.state.body.wall.happened);
  }
  return recording;
}

/** The same input, with the companion in the room. */
export function trialTake({ take, spot, positions }: TrialRecording, { policy, radius }: Contender): Take {
  const settings = take.preset as Settings;
  const { companion } = settings;
  const [{ x, z }] = positions;
  const isBusy = ROOM_PLACES?.interests?.find(({ position }) =>
    spot.equals(new Vector3().fromArray(position)),
  );
  return {
    ...take,
    preset: {
      ...settings,
      companion: { ...companion, yield: { ...companion.yield, radius: radius ?? companion.yield.radius } },
    },
    companion: {
      ...ROOM_PLACES,
      position: spot.toArray(),
      yaw: isBusy?.yaw ?? Math.atan2(x - spot.x, z - spot.z) / DEGREE,
      policy,
      stay: true,
    },
  };
}

/** Replays a recording under a policy, from a reset, and judges what happens against the recording. */
export function runTrial(recording: TrialRecording, contender: Contender, stage?: LevelInstance): YieldTrial {
  const { positions, atWall } = recording;
  const playback = new Playback(trialTake(recording, contender), undefined, stage);
  const { signals, simulation, settings } = playback.character;
  const { companion } = companionParticipantOf(playback) as CompanionParticipant;
  const { position } = companion.character.signals;
  const contact = settings.movement.radius + settings.companion.radius;
  const clearanceOf = (footprint: Vector3, from: number): number =>
    positions
      .slice(from)
      .reduce((least, point) => Math.min(least, flatDistance(point, footprint)), Infinity) - contact;
  const trial: YieldTrial = { clearance: clearanceOf(position, 0), blocked: 0, events: [] };
  const last = {
    player: signals.position.clone(),
    companion: position.clone(),
    point: null as Companion['retreatPoint'],
  };
  const bump = { at: -Infinity, sideways: 0 };
  let hides = false;
  for (let tick = 1; tick < positions.length; tick++) {
    const t = tick / TICK_RATE;
    const note = (kind: EventKind): number => trial.events.push({ t, kind });
    const [x, z] = simulation.state.input.held.move;
    playback.playTo(t);

    const point = companion.retreatPoint;
    if (point && !last.point)
      note(clearanceOf(last.companion, tick - 1) >= 0 ? 'needless retreat' : 'retreat');
    else if (point && last.point && !point.equals(last.point)) note('redirected');
    else if (!point && last.point && flatDistance(position, last.point) > ABANDONED) note('abandoned');

    const moved = signals.position.clone().sub(last.player);
    const free = positions[tick].clone().sub(positions[tick - 1]);
    if (simulation.bumped) {
      if (t - bump.at > RECOVERY) {
        note('blocked');
        bump.sideways = 0;
      }
      bump.at = t;
      const before = bump.sideways;
      bump.sideways += Math.abs(moved.x * free.z - moved.z * free.x) / (free.length() + 1e-9);
      if (before <= DEFLECTED && bump.sideways > DEFLECTED) note('deflected');
    }
    const isWalled = atWall[tick] || (simulation.state.body.wall.happened && !simulation.bumped);
    const commanded = free.x * x + free.z * z;
    if (t - bump.at <= RECOVERY && !isWalled && commanded > 1e-6)
      trial.blocked += TICK * Math.min(1, Math.max(0, 1 - (moved.x * x + moved.z * z) / commanded));

    const hid = hides;
    hides = hidesPlayer(position, settings.companion.radius, signals.position, signals.facing);
    if (hides && !hid) note('camera crossing');
    last.player.copy(signals.position);
    last.companion.copy(position);
    last.point = point?.clone() ?? null;
  }
  return trial;
}
