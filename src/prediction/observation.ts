import { Vector3 } from 'three';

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
  /** m/s², positive. */
  gravity = 9.81;
}
