import { Vector3 } from 'three';
import { Body, TICK, TICK_RATE } from '../movement/body.js';
import { Controls } from '../movement/controls.js';
import type { Rules } from '../movement/rules.js';
import { step } from '../movement/step.js';
import type { Landing } from './signals.js';

/** Seconds ahead that a landing is looked for. */
export const LANDING_HORIZON = 5;

export function createLanding(): Landing {
  return { time: 0, point: new Vector3(), normal: new Vector3(), surface: 'ground', fallen: 0, speed: 0 };
}

/** Describes the touchdown that a body made in its last tick. The time is the caller's to set. */
export function describeTouchdown({ touchdown, surface, apexY }: Body, target: Landing): Landing {
  target.point.copy(touchdown.position);
  target.normal.copy(touchdown.normal);
  target.surface = surface;
  target.fallen = Math.max(0, apexY - touchdown.position.y);
  target.speed = touchdown.speed;
  return target;
}

/** Flies a copy of the body ahead. One flight serves for as long as the input holds. */
export class LandingPredictor {
  private readonly ghost = new Body();
  private readonly controls = new Controls();
  /** The tick that the copy has reached, or −1 when it must start again. */
  private ghostTick = -1;
  private readonly landing = createLanding();

  constructor(private readonly rules: Rules) {}

  forget(): void {
    this.ghostTick = -1;
  }

  /** Call before each real tick: any other input than the one foreseen ends the prediction. */
  expect(controls: Controls): void {
    if (!this.controls.equals(controls)) this.forget();
  }

  /** The landing of a body that has done `tick` ticks, with its time counted from then. */
  predict(body: Body, controls: Controls, tick: number): Landing | null {
    if (body.mode === 'ground') return null;
    const { ghost } = this;
    this.expect(controls);
    if (this.ghostTick <= tick) {
      ghost.copy(body).touchdown.happened = false;
      this.controls.copy(controls);
      this.ghostTick = tick;
    }
    while (!ghost.touchdown.happened && this.ghostTick < tick + LANDING_HORIZON * TICK_RATE) {
      step(ghost, this.controls, this.rules);
      this.ghostTick++;
    }
    if (!ghost.touchdown.happened) return null;
    this.landing.time = (this.ghostTick - 1 + ghost.touchdown.fraction - tick) * TICK;
    return describeTouchdown(ghost, this.landing);
  }
}
