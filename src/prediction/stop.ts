import { Vector3 } from 'three';
import { Body } from '../movement/body.js';
import { Controls } from '../movement/controls.js';
import type { Mover } from '../movement/mover.js';
import type { Prediction } from './signals.js';

/** Seconds after which a body that is still moving is taken never to rest. Our slowest stop takes 120. */
const PATIENCE = 125;
/** Seconds for which it may fail to slow down before the same is concluded. */
const STALL = 2;

/** Runs a copy of the body ahead with the stick released. One run serves until the stick is taken up. */
export class StopPredictor {
  /** The step, with its fraction, at which the copy came to rest. */
  at = 0;
  readonly found: Prediction = { time: 0, point: new Vector3(), confidence: 1 };
  private readonly ghost = new Body();
  private readonly released = new Controls();
  private known = false;

  constructor(private readonly mover: Mover) {}

  forget(): void {
    this.known = false;
  }

  /** Call before each real step. */
  expect(controls: Controls): void {
    if (!controls.equals(this.released)) this.forget();
  }

  /** Whether the body would rest on the ground. */
  find(body: Body, controls: Controls): boolean {
    if (body.mode !== 'ground') return false;
    if (this.known && this.at > body.steps && controls.equals(this.released)) return true;
    const { ghost, mover, released } = this;
    released.copy(controls);
    released.x = released.z = 0;
    released.jump = false;
    ghost.copy(body).buffered = 0;
    this.known = false;

    let least = Infinity;
    let giveUp = 0;
    const end = body.steps + PATIENCE / mover.interval;
    for (;;) {
      const speed = Math.sqrt(ghost.velocity.x * ghost.velocity.x + ghost.velocity.z * ghost.velocity.z);
      if (speed <= mover.restSpeed) break;
      if (speed < least) giveUp = Math.min(end, ghost.steps + STALL / mover.interval);
      least = Math.min(least, speed);
      mover.step(ghost, released);
      if (ghost.mode !== 'ground' || ghost.steps > giveUp) return false;
    }
    const within = ghost.wall.happened
      ? ghost.wall.fraction
      : Math.max(0, ghost.restedAfter / mover.interval);
    this.at = ghost.steps > body.steps ? ghost.steps - 1 + within : body.steps;
    this.found.point.copy(ghost.position);
    this.known = true;
    return true;
  }
}
