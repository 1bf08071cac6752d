import { Vector3 } from 'three';
import { Body, TICK } from '../movement/body.js';
import { Controls } from '../movement/controls.js';
import type { Rules } from '../movement/rules.js';
import { step } from '../movement/step.js';
import type { Stop } from './signals.js';

const RELEASED = new Controls();

/** Runs a copy of the body ahead with the stick released. One run serves until the stick is taken up. */
export class StopPredictor {
  private readonly ghost = new Body();
  private known = false;
  /** The tick, with its fraction, at which the copy came to rest. */
  private restTick = 0;
  private readonly stop: Stop = { time: 0, point: new Vector3() };

  constructor(private readonly rules: Rules) {}

  forget(): void {
    this.known = false;
  }

  /** Call before each real tick. */
  expect(controls: Controls): void {
    if (!controls.released || controls.jump || this.ghost.mode !== 'ground') this.forget();
  }

  /** The stop of a body that has done `tick` ticks, with its time counted from then. */
  predict(body: Body, tick: number): Stop | null {
    if (body.mode !== 'ground') return null;
    const { ghost } = this;
    if (!this.known) {
      ghost.copy(body).buffered = 0;
      let ticks = 0;
      // Braking is never zero and nothing on the ground adds speed, so this needs no horizon.
      for (; ghost.mode === 'ground' && (ghost.velocity.x !== 0 || ghost.velocity.z !== 0); ticks++) {
        step(ghost, RELEASED, this.rules);
      }
      const within = ghost.wall.happened ? ghost.wall.fraction : Math.max(0, ghost.restedAfter / TICK);
      this.restTick = ticks > 0 ? tick + ticks - 1 + within : tick;
      this.known = true;
    }
    if (ghost.mode !== 'ground') return null;
    this.stop.time = Math.max(0, this.restTick - tick) * TICK;
    this.stop.point.copy(ghost.position);
    return this.stop;
  }
}
