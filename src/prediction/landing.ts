import type { Body } from '../movement/body.js';
import type { EventDetector } from './run-ahead.js';
import { createLanding, type Landing } from './signals.js';

/** Seconds ahead that a landing is looked for. */
export const LANDING_HORIZON = 5;

/** Watches for the end of a fall or a glide. */
export class LandingDetector implements EventDetector {
  at = Infinity;
  readonly horizon = LANDING_HORIZON;
  readonly found = createLanding();

  get searching(): boolean {
    return this.at === Infinity;
  }

  begin(): void {}

  inspect(body: Body): void {
    if (!body.touchdown.happened) return;
    this.at = body.steps - 1 + body.touchdown.fraction;
    describeTouchdown(body, this.found);
  }
}

/** Describes the touchdown that a body made in its last step. The time is the caller's to set. */
export function describeTouchdown({ touchdown, surface, apexY }: Body, target: Landing): Landing {
  target.point.copy(touchdown.position);
  target.normal.copy(touchdown.normal);
  target.surface = surface;
  target.fallen = Math.max(0, apexY - touchdown.position.y);
  target.speed = touchdown.speed;
  return target;
}
