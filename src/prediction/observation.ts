import { Vector3 } from 'three';
import type { Body, Mode } from '../movement/body.js';
import type { Controls } from '../movement/controls.js';

/** One look at a character: all that the signals read from history are made from these. */
export class Observation {
  /** Seconds, and the seconds since the look before. */
  time = 0;
  dt = 0;
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  /** The character's own rotation, in radians. */
  yaw = 0;
  /** The stick in world x and z, where it is known. Only a lean baseline reads it. */
  stickX = 0;
  stickZ = 0;
  /** A yaw to face whichever way it moves, if it `aims`. */
  aims = false;
  aim = 0;
  mode: Mode = 'ground';
  /** A wall that will turn the path: how near it is (0 to 1), the new heading, and the m/s gained leftward. */
  bend = 0;
  bendYaw = 0;
  bendPush = 0;
  /** m/s², positive. */
  gravity = 9.81;

  of(body: Body, controls: Controls): this {
    this.position.copy(body.position);
    this.velocity.copy(body.velocity);
    this.yaw = body.yaw;
    this.mode = body.mode;
    this.stickX = controls.x;
    this.stickZ = controls.z;
    this.aims = controls.aims;
    this.aim = controls.aim;
    return this;
  }
}
