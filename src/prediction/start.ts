import { Vector3 } from 'three';
import type { Body } from '../movement/body.js';
import type { InputState } from '../movement/input-state.js';
import type { EventDetector, PreviousStep } from './run-ahead.js';
import type { Start } from './signals.js';

/** m/s² below which the velocity has settled. A law that only ever nears its speed needs more than 0. */
const SETTLED = 0.05;

/** Watches for the moment at which the velocity settles under a held stick. */
export class StartDetector implements EventDetector {
  at = Infinity;
  readonly horizon = 5;
  searching = false;
  readonly found: Start = { time: 0, point: new Vector3(), confidence: 1, distance: 0, speed: 0 };
  /** Metres from the beginning of the run to the end of each step, so that the real body can look up its own. */
  private readonly travelled: Float64Array;
  private first = 0;

  constructor(private readonly interval: number) {
    this.travelled = new Float64Array(Math.ceil(this.horizon / interval) + 2);
  }

  begin(body: Body, input: InputState): void {
    this.searching = body.mode === 'ground' && !input.released;
    this.first = body.steps;
    this.travelled[body.steps % this.travelled.length] = 0;
  }

  inspect({ steps, mode, position, velocity }: Body, before: PreviousStep): void {
    const { travelled, found } = this;
    const dx = position.x - before.position.x;
    const dz = position.z - before.position.z;
    travelled[steps % travelled.length] =
      travelled[(steps - 1) % travelled.length] + Math.sqrt(dx * dx + dz * dz);
    const change = (velocity.x - before.velocity.x) ** 2 + (velocity.z - before.velocity.z) ** 2;
    this.searching = mode === 'ground' && change > (SETTLED * this.interval) ** 2;
    if (this.searching || mode !== 'ground' || steps - 1 === this.first) return;
    this.at = steps - 1;
    found.point.copy(before.position);
    found.speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
  }

  /** Sets the distance that remains for a body on the way. */
  measureFrom({ steps }: Body): void {
    const { travelled } = this;
    this.found.distance = travelled[this.at % travelled.length] - travelled[steps % travelled.length];
  }
}
