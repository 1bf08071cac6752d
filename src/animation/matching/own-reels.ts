import { Vector3 } from 'three';
import { DEGREE } from '../../math/angles.js';
import type { Build } from '../../rig/rig.js';
import type { Motion, Spaces } from '../blend-set.js';
import { idleOf } from '../blend-set.js';
import { flightsOf, stanceShares } from '../feet/prints.js';
import { SpacePlayer } from '../space-player.js';
import { buildOf, type Exposure, RATE, type Reel, shootReel } from './reel.js';

/** The slowest loop in m/s, and each one's speed over the one before: straight ahead, and any other way. */
const AHEAD = { from: 0.15, step: 1.3 };
const ASIDE = { from: 0.45, step: 1.6 };
/** Radians a second of the turning loops. They stay upright, since the lean poses will be laid over them. */
const TURNS = [60 * DEGREE, 140 * DEGREE];
/** m/s² of the changes of gait, and the seconds that each carries on for afterward. */
const RAMP = { rate: 14, onward: 0.5 };
/** The most seconds of the idle that are taken. */
const LONGEST = 12;

/** Acts out a blend set's spaces, at many speeds and through starts, stops and turns, to make a database of. */
export function shootSpaces(spaces: Spaces): Reel[] {
  const stage = new Soundstage(spaces);
  const { motions, space } = spaces.locomotion;
  const tops = new Map<number, number>();
  for (const [i, { speed }] of motions.entries()) {
    const angle = space.samples[i][1];
    if (speed > 0) tops.set(angle, Math.max(tops.get(angle) ?? 0, space.samples[i][0]));
  }
  const forward = space.samples
    .filter(([speed, angle]) => speed > 1 && Math.abs(angle) < 0.2)
    .map(([x]) => x);
  const reels = [stage.idle()];
  for (const [angle, top] of tops) {
    const { from, step } = Math.abs(angle) < 0.2 ? AHEAD : ASIDE;
    const own = space.samples.filter((at) => at[1] === angle && at[0] > 0).map(([speed]) => speed);
    const stops = [Math.min(from, top), ...own.sort((a, b) => a - b)].filter(
      (speed, i) => i === 0 || speed > from,
    );
    reels.push(stage.loop(stops[0], angle, 0));
    for (let i = 1; i < stops.length; i++) {
      const count = Math.ceil(Math.log(stops[i] / stops[i - 1]) / Math.log(step));
      for (let n = 1; n <= count; n++)
        reels.push(stage.loop(stops[i - 1] * (stops[i] / stops[i - 1]) ** (n / count), angle, 0));
    }
  }
  for (const [i, speed] of forward.entries()) {
    for (const turn of TURNS) reels.push(stage.loop(speed, 0, turn), stage.loop(speed, 0, -turn));
    for (const phase of [0.12, 0.62]) {
      reels.push(stage.ramp(i < 2 ? 0 : forward[0], speed, phase));
      // Only a walk just fades to a stand. Anything faster needs the stop's clip.
      if (i === 0) reels.push(stage.ramp(speed, 0, phase));
    }
  }
  for (const kind of ['start', 'stop'] as const)
    for (const sample of spaces[kind].motions.keys()) reels.push(stage.footwork(kind, sample));
  return reels;
}

class Soundstage {
  private readonly build: Build;
  private readonly gait: SpacePlayer;
  private readonly stances: readonly number[][];
  /** Of the gait at its point: the metres of a cycle, and the share of it that each foot is down. */
  private stride = 0;
  private readonly stance = [1, 1];

  constructor(private readonly spaces: Spaces) {
    const { motions, space } = spaces.locomotion;
    this.build = buildOf(motions[0].clip);
    this.gait = new SpacePlayer(spaces.locomotion, this.build);
    this.stances = motions.map((motion, i) => stanceShares(motion, space.samples[i][1], this.build));
  }

  idle(): Reel {
    const clip = idleOf(this.spaces);
    const seconds = Math.min(LONGEST, clip.duration);
    const frames = Math.max(2, Math.round(seconds * RATE));
    this.go(0, 0);
    return this.shoot('idle', clip.duration <= LONGEST, frames, (frame, exposure) => {
      this.gait.state.clock = (frame / frames) * seconds;
      this.walk(exposure);
    });
  }

  loop(speed: number, angle: number, turn: number): Reel {
    this.go(speed, angle);
    const frames = Math.max(8, Math.min(4 * RATE, Math.round((this.stride / speed) * RATE)));
    const name = [
      this.leading().name,
      `${speed.toFixed(1)} m/s`,
      turn === 0 ? '' : `${turn > 0 ? 'left' : 'right'} ${Math.round(Math.abs(turn) / DEGREE)}°/s`,
    ];
    return this.shoot(name.join(' ').trim(), true, frames, (frame, exposure) => {
      this.gait.state.phase = frame / frames;
      this.walk(exposure);
      // A cycle is a whole number of frames, and its feet must still keep pace with the ground.
      const pace = (this.stride * RATE) / frames;
      exposure.left = pace * Math.sin(angle);
      exposure.ahead = pace * Math.cos(angle);
      exposure.turn = turn;
    });
  }

  ramp(from: number, to: number, phase: number): Reel {
    const seconds = Math.max(0.25, Math.abs(to - from) / RAMP.rate);
    const name = `${from.toFixed(1)} to ${to.toFixed(1)} m/s`;
    this.gait.state.phase = phase;
    return this.shoot(name, false, Math.round((seconds + RAMP.onward) * RATE), (frame, exposure) => {
      this.go(from + (to - from) * Math.min(1, frame / RATE / seconds), 0);
      this.walk(exposure);
      this.advance();
    });
  }

  /** A stop, or a start that runs on. */
  footwork(kind: 'start' | 'stop', sample: number): Reel {
    const { motions, space } = this.spaces[kind];
    const { name, clip, distance, arrival } = motions[sample];
    const player = new SpacePlayer(this.spaces[kind], this.build);
    player.weights[sample] = 1;
    const flights = flightsOf(motions[sample], kind, this.build);
    const starts = kind === 'start';
    const top = (2 * distance) / Math.max(0.05, arrival);
    const frames = Math.max(12, Math.round((clip.duration + (starts ? RAMP.onward : 0)) * RATE));
    const landing = space.samples[sample][0] > 0 ? 1 : 0.5;
    this.go(starts ? top : 0, 0);
    return this.shoot(name, false, frames, (frame, exposure) => {
      const time = frame / RATE;
      const progress = Math.min(1, time / Math.max(1e-3, clip.duration));
      const through = Math.min(1, time / Math.max(0.05, arrival));
      // The clip of a start ends as its first foot comes down, and the gait joins it in step.
      const joined = starts ? Math.max(0, (progress - 0.7) / 0.3) : 0;
      if (starts) this.gait.state.phase = (landing + 4 + ((time - clip.duration) * top) / this.stride) % 1;
      player.state.progress = progress;
      player.state.weight = 1 - joined * joined * (3 - 2 * joined);
      this.walk(exposure, player);
      exposure.ahead = top * (starts ? through : 1 - through);
      if (starts && progress === 1) return;
      const down = flights.map((flight) => (starts ? time < flight : time >= flight));
      exposure.flags = Number(down[0]) + 2 * Number(down[1]);
    });
  }

  private shoot(name: string, loop: boolean, frames: number, expose: Parameters<typeof shootReel>[3]): Reel {
    this.gait.state.clock = 0;
    return shootReel({ name, from: 0, loop, mirror: false, tags: [] }, this.build, frames, expose);
  }

  private leading(): Motion {
    const { weights, source } = this.gait;
    const moving = Array.from(weights, (weight, i) => (source.motions[i].speed > 0 ? weight : 0));
    return source.motions[moving.indexOf(Math.max(...moving))];
  }

  private go(speed: number, angle: number): void {
    const { gait, stance } = this;
    const { motions, space } = gait.source;
    gait.state.point.set(speed, angle);
    gait.weigh();
    const stride = new Vector3();
    let moving = 0;
    stance.fill(0);
    for (const [i, { speed: own, clip }] of motions.entries()) {
      const weight = own > 0 ? gait.weights[i] : 0;
      stride.x += weight * own * clip.duration * Math.sin(space.samples[i][1]);
      stride.z += weight * own * clip.duration * Math.cos(space.samples[i][1]);
      moving += weight;
      for (const side of [0, 1]) stance[side] += weight * this.stances[i][side];
    }
    for (const side of [0, 1]) stance[side] = moving > 1e-6 ? stance[side] / moving : 1;
    this.stride = Math.max(1e-3, stride.length());
  }

  private advance(): void {
    const { state } = this.gait;
    state.phase = (state.phase + state.point.x / this.stride / RATE) % 1;
  }

  /** The gait's pose and footfalls, under whatever share another player has. */
  private walk(exposure: Exposure, over?: SpacePlayer): void {
    const { gait, stance } = this;
    const { pose } = exposure;
    gait.state.weight = 1 - (over?.state.weight ?? 0);
    pose.clear();
    gait.addTo(pose);
    over?.addTo(pose);
    pose.normalize();
    const { phase, point } = gait.state;
    exposure.ahead = point.x;
    exposure.flags = Number(phase < stance[0]) + 2 * Number((phase + 0.5) % 1 < stance[1]);
  }
}
