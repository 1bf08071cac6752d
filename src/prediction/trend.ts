import { Vector3 } from 'three';
import type { History } from '../history/history.js';
import { Acceleration, meanVelocity } from '../history/means.js';
import { Window } from '../history/window.js';
import type { FlickFilter } from './flicks.js';

const NOW = new Window({ window: 0.1, bias: 0.5 });
const STRIDE = new Window({ window: 1.1, bias: 0.3 });
const TURN = new Window({ window: 0.5, bias: 0.6 });
/** Seconds by which the shortest window's mean lags. */
const LAG = 0.0375;
/** The sway of walking hips: m/s of velocity, and m/s² sideways. What is no larger isn't carried on. */
const SWAY = { velocity: 0.25, acceleration: 0.5 };

const UP = new Vector3(0, 1, 0);
const stride = new Vector3();
const acceleration = new Acceleration();

/** How the path would go on, from its history alone. */
export class Trend {
  readonly velocity = new Vector3();
  /** Radians a second. */
  turnRate = 0;

  /**
   * Carrying on a turn helps in turns, and amplifies the hips' sway on the straight. So it holds to the mean
   * of a whole stride, with no turn, until the path departs from that by more than sway would.
   */
  read(history: History, flicks: FlickFilter): this {
    const { velocity } = this;
    flicks.velocityOver(NOW, velocity);
    meanVelocity(history, STRIDE, stride);
    const departure = Math.hypot(velocity.x - stride.x, velocity.z - stride.z);
    velocity.lerpVectors(stride, velocity, beyond(departure, SWAY.velocity));

    const { across } = flicks.accelerationOver(TURN, acceleration);
    const speed = Math.hypot(velocity.x, velocity.z);
    this.turnRate = (beyond(across, SWAY.acceleration) * across * speed) / Math.max(speed * speed, 0.25);
    const { x, z } = velocity;
    velocity.x = x * Math.cos(this.turnRate * LAG) + z * Math.sin(this.turnRate * LAG);
    velocity.z = z * Math.cos(this.turnRate * LAG) - x * Math.sin(this.turnRate * LAG);
    return this;
  }

  /** How far along its arc it gets in some seconds, on the level and with nothing in the way. */
  offsetAt(seconds: number): Vector3 {
    const half = (this.turnRate * seconds) / 2;
    const chord = Math.abs(half) > 1e-9 ? (seconds * Math.sin(half)) / half : seconds;
    return this.velocity.clone().setY(0).applyAxisAngle(UP, half).multiplyScalar(chord);
  }
}

/** 0 well below the threshold, ½ at it, and 1 well above. */
function beyond(value: number, threshold: number): number {
  return value ** 4 / (value ** 4 + threshold ** 4);
}
