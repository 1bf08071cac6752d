import { Vector3 } from 'three';
import type { Body } from '../movement/body.js';
import type { Controls } from '../movement/controls.js';
import type { Before, Watch } from './held-path.js';
import type { Start } from './signals.js';

/** m/s² below which the velocity has settled. A law that only ever nears its speed needs more than 0. */
const SETTLED = 0.05;

/** Watches for the moment at which the velocity settles under a held stick. */
export class StartWatch implements Watch {
  at = Infinity;
  readonly horizon = 5;
  open = false;
  readonly found: Start = { time: 0, point: new Vector3(), confidence: 1, distance: 0, speed: 0 };
  /** Metres from the beginning of the run to the end of each step, so that the real body can look up its own. */
  private readonly travelled: Float64Array;
  private first = 0;

  constructor(private readonly interval: number) {
    this.travelled = new Float64Array(Math.ceil(this.horizon / interval) + 2);
  }

  begin(body: Body, controls: Controls): void {
    this.open = body.mode === 'ground' && !controls.released;
    this.first = body.steps;
    this.travelled[body.steps % this.travelled.length] = 0;
  }

  see({ steps, mode, position, velocity }: Body, before: Before): void {
    const { travelled, found } = this;
    const dx = position.x - before.position.x;
    const dz = position.z - before.position.z;
    travelled[steps % travelled.length] =
      travelled[(steps - 1) % travelled.length] + Math.sqrt(dx * dx + dz * dz);
    const change = (velocity.x - before.velocity.x) ** 2 + (velocity.z - before.velocity.z) ** 2;
    this.open = mode === 'ground' && change > (SETTLED * this.interval) ** 2;
    if (this.open || mode !== 'ground' || steps - 1 === this.first) return;
    this.at = steps - 1;
    found.point.copy(before.position);
    found.speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
  }

  /** Sets the distance that is left for a body on the way. */
  measureFrom({ steps }: Body): void {
    const { travelled } = this;
    this.found.distance = travelled[this.at % travelled.length] - travelled[steps % travelled.length];
  }
}
