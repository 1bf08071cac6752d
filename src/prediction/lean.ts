import type { History } from '../history/history.js';
import { Acceleration } from '../history/means.js';
import { Window } from '../history/window.js';
import { wrapAngle } from '../math/angles.js';
import type { FlickFilter } from './flicks.js';
import type { Observation } from './observation.js';
import type { HistorySettings } from './settings.js';
import type { PathSignals } from './signals.js';
import type { WallAnticipation } from './wall-anticipation.js';

/** Five frames at 60 Hz, less a little so that rounding can't make it six. */
const TURN_RATE_SPAN = 5 / 60 - 1e-6;

/** The angles at which a body balances the acceleration of its path. */
export class Lean {
  private readonly forwardWindow = new Window({ window: 1, bias: 0 });
  private method: HistorySettings['lean']['method'] = 'history';
  private readonly mean = new Acceleration();

  constructor(
    private readonly history: History,
    private readonly filter: FlickFilter,
    private readonly window: Window,
    private readonly wallAnticipation: WallAnticipation['state'],
  ) {}

  configure({ lean, forwardLean }: HistorySettings): void {
    this.forwardWindow.configure(forwardLean);
    this.method = lean.method;
  }

  /** Sets `lean` and `forwardLean`. The facing must be up to date. */
  update(observation: Observation, signals: PathSignals): void {
    if (this.method === 'turnRate') leanByTurnRate(this.history, observation, signals);
    else if (this.method === 'stickAngle') leanByStickAngle(observation, signals);
    else {
      const { across } = this.filter.accelerationOver(this.window, this.mean);
      // The history will spread a wall's push over about a second; this is its beginning, brought forward.
      signals.lean = Math.atan(
        (across + this.wallAnticipation.push * this.wallAnticipation.weight.value) / observation.gravity,
      );
    }

    const { alongX, alongZ } = this.filter.accelerationOver(this.forwardWindow, this.mean);
    const forward = alongX * Math.sin(signals.facing) + alongZ * Math.cos(signals.facing);
    signals.forwardLean = Math.atan(forward / observation.gravity);
  }
}

/** A baseline: balances the turn that the character's own rotation has made in the last few frames. */
function leanByTurnRate(history: History, { velocity, gravity }: Observation, signals: PathSignals): void {
  let turned = 0;
  let span = 0;
  for (let i = 0; i + 1 < history.count && span < TURN_RATE_SPAN; i++) {
    turned += wrapAngle(history.back(i).yaw - history.back(i + 1).yaw);
    span += history.back(i).span;
  }
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
  signals.lean = span > 0 ? Math.atan((speed * turned) / span / gravity) : 0;
}

/** A baseline: leans by the angle from the velocity to the stick, folded past 90° and faded below 1 m/s. */
function leanByStickAngle({ velocity, stickX, stickZ }: Observation, signals: PathSignals): void {
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
  const across = stickX * velocity.z - stickZ * velocity.x;
  const along = stickX * velocity.x + stickZ * velocity.z;
  signals.lean = Math.atan2(across, Math.abs(along)) * Math.min(1, speed);
}
