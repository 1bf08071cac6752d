import { type Object3D, Vector3 } from 'three';
import type { BlendSet } from '../../animation/blend-set/blend-set.js';
import type { Preset } from '../../character/settings.js';
import { DEGREE } from '../../math/angles.js';
import { MoveSet, OWN_MOVES_OPTIONS, type OwnMoves } from '../../movement/move-set.js';
import type { Avatar } from '../../rig/avatar.js';
import { type Point, readPoint } from '../../settings/arguments.js';
import { InputError, quote } from '../../settings/input-error.js';
import { type OptionNames, warnOfUnknownOptions } from '../../settings/options.js';
import { readLevel } from '../../take/level.js';
import type { Level } from '../../take/level-data.js';
import { LevelInstance } from '../../take/level-instance.js';
import { Playback } from '../../take/playback.js';
import { Recorder } from '../../take/recorder.js';
import { startIn } from '../../take/start-in.js';
import { TAKE_FORMAT, type Take } from '../../take/take.js';
import { createHit, FIXED } from '../../world/collider.js';
import { MeshWorld } from '../../world/mesh-world.js';
import { FOOT_PROBES } from '../foot-probes.js';
import { SIGNAL_PROBES } from '../signal-probes.js';
import { rowsIn, TRACE_RATE, Trace } from '../trace.js';
import { GLITCH_KINDS, type Glitch, type GlitchKind } from './glitch.js';
import { GLITCH_PROBES } from './glitch-probes.js';
import { glitchesOf } from './glitches.js';
import { RandomActor } from './random-actor.js';
import { RandomClimber } from './random-climber.js';
import { RandomPlayer } from './random-player.js';

export interface PlaytestOptions extends OwnMoves {
  avatar: Avatar;
  clips: BlendSet;
  /** Your own meshes; or boxes as in a take, or a built-in level's name. The default is the playground. */
  level?: Object3D | Level | string;
  preset?: Preset;
  /** Of play. The default is 3. */
  minutes?: number;
  /** A whole number. The same one gives the same play. The default is 1. */
  seed?: number;
  /** Where it starts. The default is a node named "start" or "spawn", or else the ground at the origin. */
  position?: Point;
  /** Metres from there beyond which the player heads back. The default is 25. */
  range?: number;
  /** Frames a second at which the player gives input. The default is 60. Glitches are always judged at 60. */
  hz?: number;
  /** The share, from 0 to 1, by which a frame may be longer or shorter. The default is 0. */
  jitter?: number;
  /**
   * Whether the player also crouches, changes stance and plays clips. With true those are the set's actions: each clip
   * that has root motion, a slot or a notify, and ends by itself. A list names them instead.
   */
  act?: boolean | readonly string[];
  /** Whether the player also holds `climb`, half of the time. */
  climb?: boolean;
}

export interface PlaytestGlitch extends Glitch {
  /** A take of a few seconds that shows it at `time`. It can't hold a level of your own meshes. */
  readonly take: Take;
}

export interface PlaytestReport {
  /** Minutes that were played. */
  readonly minutes: number;
  /** Where the play began. */
  readonly start: readonly number[];
  /** Glitches of all kinds in a minute. */
  readonly perMinute: number;
  readonly counts: Readonly<Record<GlitchKind, number>>;
  /** In the order that they were met. */
  readonly glitches: readonly PlaytestGlitch[];
}

const OPTIONS: OptionNames<PlaytestOptions> = {
  avatar: true,
  clips: true,
  level: true,
  preset: true,
  minutes: true,
  seed: true,
  position: true,
  range: true,
  hz: true,
  jitter: true,
  act: true,
  climb: true,
  ...OWN_MOVES_OPTIONS,
};
/** The least and the most of each number. */
const LIMITS = { minutes: [0.01, 600], seed: [0, 1e9], range: [1, 1e6], hz: [10, 1000], jitter: [0, 0.9] };
/** Seconds of play in one take. Each starts where the last one stood, so that a glitch's take is short and exact. */
const EPISODE = 10;
/** Seconds that a glitch's take goes on after it. */
const AFTERWARD = 0.75;
/** Metres below the start at which a body with no landing ahead has fallen out of the level. */
const ABYSS = 5;
/** Metres within which the ground must be under a place for the next take to start there. */
const FIRM = 0.15;
const DOWN = new Vector3(0, -2 * FIRM, 0);

const above = new Vector3();
const hit = createHit();

const PROBES = [...SIGNAL_PROBES, ...FOOT_PROBES, ...GLITCH_PROBES];

/** Plays a level at random, as a person at a keyboard would, and lists each glitch. */
export function playtest(options: PlaytestOptions): PlaytestReport {
  return reportOf([...episodesOf(options)]);
}

export interface Episode {
  readonly start: readonly number[];
  readonly seconds: number;
  readonly glitches: readonly PlaytestGlitch[];
}

/** @internal */
export function reportOf(episodes: readonly Episode[]): PlaytestReport {
  const minutes = episodes.reduce((sum, { seconds }) => sum + seconds, 0) / 60;
  const glitches = episodes.flatMap((episode) => episode.glitches);
  const counts = GLITCH_KINDS.map((kind) => [kind, glitches.filter((glitch) => glitch.kind === kind).length]);
  return {
    minutes,
    start: episodes[0].start,
    perMinute: glitches.length / minutes,
    counts: Object.fromEntries(counts),
    glitches,
  };
}

/** @internal A playtest, a few seconds at a time. */
export function* episodesOf(options: PlaytestOptions): Generator<Episode> {
  warnOfUnknownOptions('playtest', options, OPTIONS);
  const {
    avatar,
    clips,
    level = 'playground',
    preset,
    minutes = 3,
    seed = 1,
    range = 25,
    hz = 60,
    jitter = 0,
    act = false,
    climb = false,
  } = options ?? {};
  if (!avatar?.rig || !clips) throw new InputError('playtest: it needs an avatar and clips');
  checkNumbers({ minutes, seed, range, hz, jitter });
  if (Array.isArray(level) || level instanceof MeshWorld)
    throw new InputError('level: expected one Object3D, such as a Group that holds your meshes');
  const scenery = (level as Object3D)?.isObject3D ? [level as Object3D] : [];
  const boxes = scenery.length > 0 ? {} : (level as Level | string);
  const instance = new LevelInstance(readLevel(boxes), ...scenery);
  const home = options.position
    ? readPoint('position', options.position, new Vector3())
    : startIn(instance.world, ...scenery);
  const player = new RandomPlayer(seed, home, range);
  const actor = act ? new RandomActor(seed, clips, act === true ? undefined : act) : null;
  const climber = climb ? new RandomClimber(seed) : null;
  const start = home.clone();

  for (let remaining = 60 * minutes; remaining > 1e-9; ) {
    const from = start.toArray();
    const empty: Take = {
      format: TAKE_FORMAT,
      version: 1,
      duration: 0,
      level: boxes,
      start: { position: from, yaw: Math.round(player.camera / DEGREE) },
      ...(preset && { preset }),
    };
    const recorder = new Recorder(empty, 0, new MoveSet(options));
    const playback = new Playback(recorder.take, undefined, instance, options);
    playback.follow(recorder.take);
    playback.setAvatar(avatar, clips);
    const { signals } = playback.character;
    const trace = new Trace();
    const end = Math.min(EPISODE, remaining);
    let lost = false;
    while (recorder.take.duration < end && !lost) {
      const dt = (1 + player.between(-jitter, jitter)) / hz;
      const now = Math.min(end, recorder.take.duration + dt);
      const tick = Math.max(playback.nextTick, recorder.take.duration);
      const keys = player.play(dt, signals.position);
      const play = actor?.act(dt, keys.move);
      recorder.write({ ...keys, ...actor?.input, ...climber?.play(dt) }, tick, now);
      if (play) recorder.add({ play }, tick);
      // The last instant may yet be given input, which the predictions would see.
      while (trace.length < rowsIn(now - 1e-3)) trace.sample(trace.length, playback, PROBES);
      if (standsFirm(playback)) start.copy(signals.position);
      lost = signals.mode === 'air' && !signals.landing && signals.position.y < home.y - ABYSS;
    }
    if (lost && start.equals(home) && !trace.column('mode').includes(0))
      throw new InputError(`playtest: there is no ground under ${quote(home.toArray())}; give it a position`);
    if (lost || signals.mode === 'swim') start.copy(home);
    const seconds = recorder.take.duration;
    const traced = { ...recorder.take, duration: (trace.length - 1) / TRACE_RATE };
    remaining -= seconds;
    yield {
      start: from,
      seconds,
      glitches: glitchesOf(trace).map((glitch) => ({ ...glitch, take: cutAfter(traced, glitch) })),
    };
  }
}

/** Whether fixed ground is right under the character, which a capsule that hangs on an edge lacks. */
function standsFirm({ character: { signals, simulation, settings }, ground }: Playback): boolean {
  const { mode, platform } = simulation.state.body;
  // The next take begins standing.
  if (
    signals.stance === 'crouch' &&
    ground.overlap(signals.position, settings.movement, hit) &&
    hit.depth > FIRM / 10
  )
    return false;
  above.copy(signals.position).y += FIRM;
  return mode === 'ground' && platform === FIXED && ground.raycast(above, DOWN, hit);
}

function cutAfter(take: Take, { time }: Glitch): Take {
  const duration = Math.min(take.duration, Number((time + AFTERWARD).toFixed(2)));
  return { ...take, duration, input: take.input?.filter(({ t }) => t <= duration) };
}

function checkNumbers(numbers: Record<keyof typeof LIMITS, number>): void {
  for (const [name, value] of Object.entries(numbers)) {
    const [least, most] = LIMITS[name as keyof typeof LIMITS];
    const kind = name === 'seed' ? 'a whole number' : 'a number';
    if (
      !(
        typeof value === 'number' &&
        value >= least &&
        value <= most &&
        (name !== 'seed' || Number.isInteger(value))
      )
    )
      throw new InputError(`${name}: expected ${kind} from ${least} to ${most}, got ${quote(value)}`);
  }
}
