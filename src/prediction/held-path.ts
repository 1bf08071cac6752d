import { Vector3 } from 'three';
import { Body } from '../movement/body.js';
import { Controls } from '../movement/controls.js';
import type { Mover } from '../movement/mover.js';

/** Looks out for the first moment of one kind along a path. */
export interface Watch {
  /** The step, with its fraction, at which it comes. Infinite until it is found. */
  at: number;
  /** Seconds ahead that it is looked for. */
  readonly horizon: number;
  /** Whether there is any point in looking further. */
  readonly open: boolean;
  begin(body: Body, controls: Controls): void;
  /** Is shown the body after each step while it is open, with the position and velocity from before. */
  see(body: Body, before: Before): void;
}

export interface Before {
  readonly position: Vector3;
  readonly velocity: Vector3;
}

/**
 * Runs a copy of the body ahead with the input held, only as far as somebody asks. One run serves every
 * prediction for as long as the input holds, so a steady path costs a step for each real one.
 */
export class HeldPath {
  private readonly ghost = new Body();
  private readonly controls = new Controls();
  private readonly before: Before = { position: new Vector3(), velocity: new Vector3() };
  private valid = false;

  constructor(
    private readonly mover: Mover,
    private readonly watches: readonly Watch[],
  ) {}

  forget(): void {
    this.valid = false;
  }

  /** Call before each real step: any other input than the one foreseen ends the run. */
  expect(controls: Controls): void {
    if (!this.controls.equals(controls)) this.forget();
  }

  /** Whether the watch's moment comes within its horizon of where the body is now. */
  find(watch: Watch, body: Body, controls: Controls): boolean {
    const { ghost, before, watches } = this;
    this.expect(controls);
    // A watch holds only the first of its kind, and the copy may be past the second.
    for (let i = 0; i < watches.length; i++) if (watches[i].at <= body.steps) this.forget();
    // One that has given up would miss a moment that only comes into question later.
    if (!watch.open && watch.at === Infinity) this.forget();
    if (!this.valid || ghost.steps <= body.steps) this.begin(body, controls);

    const last = body.steps + Math.round(watch.horizon / this.mover.interval);
    while (watch.open && ghost.steps < last) {
      before.position.copy(ghost.position);
      before.velocity.copy(ghost.velocity);
      this.mover.step(ghost, this.controls);
      for (let i = 0; i < watches.length; i++) if (watches[i].open) watches[i].see(ghost, before);
    }
    return watch.at <= last;
  }

  private begin(body: Body, controls: Controls): void {
    this.ghost.copy(body);
    this.controls.copy(controls);
    this.valid = true;
    for (let i = 0; i < this.watches.length; i++) {
      this.watches[i].at = Infinity;
      this.watches[i].begin(body, controls);
    }
  }
}
