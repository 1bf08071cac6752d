import { Vector3 } from 'three';
import type { Mode } from '../movement/body.js';
import type { Predictor } from './predictor.js';
import type { Landing, Pivot, Prediction, Signals, Start, Wall } from './signals.js';

/** The signals that a character or a tracker hands out. It sets the fields; predictions are made when read. */
export class SignalSet implements Signals {
  time = 0;
  mode: Mode = 'ground';
  customMode: string | null = null;
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  facing = 0;
  moveAngle = 0;
  lean = 0;
  forwardLean = 0;
  pitch = 0;
  pitchRate = 0;
  yawRate = 0;
  fallen = 0;
  stopping = true;
  readonly #predictor: () => Predictor;

  constructor(predictor: () => Predictor) {
    this.#predictor = predictor;
  }

  get landing(): Landing | null {
    return this.#predictor().landing();
  }

  get stop(): Prediction | null {
    return this.#predictor().stop();
  }

  get wall(): Wall | null {
    return this.#predictor().wall();
  }

  get start(): Start | null {
    return this.#predictor().start();
  }

  get pivot(): Pivot | null {
    return this.#predictor().pivot();
  }
}
