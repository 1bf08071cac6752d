import type { Vector3 } from 'three';
import { DEGREE, wrapAngle } from '../../math/angles.js';
import type { Input } from '../../movement/inputs.js';
import { nextRandom } from '../../steering/random.js';

/** Seconds for which the keys, and the mouse's drift, are held. */
const HOLD = { least: 0.3, most: 2 };
/** How often each choice is made when the keys change. */
const CHANCE = { stop: 0.14, walk: 0.15, sprint: 0.25, aim: 0.15, jump: 0.2, flick: 0.15 };
/** The eight ways, in eighths of a turn from the camera. Players mostly go ahead. */
const WAYS = [0, 0, 0, 0, 1, -1, 1, -1, 2, -2, 3, -3, 4];
/** The share of the stick that a walk key gives. */
const WALK = 0.28;
/** Radians a second: the most of the mouse's drift and of its flick; and the seconds in which the hand changes pace. */
const MOUSE = { drift: 70 * DEGREE, flick: 240 * DEGREE, lag: 0.12 };
/** Seconds for which jump is held. */
const PRESS = 0.1;

/** Plays as a person at a keyboard does: eight-way keys, relative to a camera that the mouse keeps turning. */
export class RandomPlayer {
  /** The camera's yaw, in radians. */
  camera: number;
  private readonly random: { seed: number };
  private turnRate = 0;
  private keys = { remaining: 0, way: 0, stick: 0, sprint: false, aim: false, jumpIn: Infinity, turnRate: 0 };

  /** Beyond `range` metres from `home`, it heads back. */
  constructor(
    seed: number,
    private readonly home: Vector3,
    private readonly range: number,
  ) {
    this.random = { seed };
    this.camera = this.between(-Math.PI, Math.PI);
  }

  /** The input for a frame of `dt` seconds, with the character at `position`. */
  play(dt: number, position: Vector3): Input {
    if (this.keys.remaining <= 0) this.changeKeys(position);
    const { keys } = this;
    keys.remaining -= dt;
    keys.jumpIn -= dt;
    this.turnRate += (keys.turnRate - this.turnRate) * (1 - Math.exp(-dt / MOUSE.lag));
    this.camera = wrapAngle(this.camera + this.turnRate * dt);
    const yaw = this.camera + keys.way;
    return {
      move: [keys.stick * Math.sin(yaw), keys.stick * Math.cos(yaw)],
      sprint: keys.sprint,
      jump: keys.jumpIn <= 0 && keys.jumpIn > -PRESS,
      face: keys.aim ? this.camera : null,
    };
  }

  between(least: number, most: number): number {
    return least + (most - least) * nextRandom(this.random);
  }

  private changeKeys(position: Vector3): void {
    const chooses = (choice: keyof typeof CHANCE): boolean => this.between(0, 1) < CHANCE[choice];
    const [x, z] = [this.home.x - position.x, this.home.z - position.z];
    const eighth = Math.PI / 4;
    const homeward = Math.round(wrapAngle(Math.atan2(x, z) - this.camera) / eighth);
    const remaining = this.between(HOLD.least, HOLD.most);
    const stick = chooses('stop') ? 0 : chooses('walk') ? WALK : 1;
    this.keys = {
      remaining,
      way:
        eighth * (Math.hypot(x, z) > this.range ? homeward : WAYS[Math.floor(this.between(0, WAYS.length))]),
      stick,
      sprint: stick === 1 && chooses('sprint'),
      aim: chooses('aim'),
      jumpIn: chooses('jump') ? this.between(0, remaining) : Infinity,
      turnRate: this.between(-1, 1) * (chooses('flick') ? MOUSE.flick : MOUSE.drift),
    };
  }
}
