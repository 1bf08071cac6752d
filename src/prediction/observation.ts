import { Vector3 } from 'three';
import type { Body, Mode } from '../movement/body.js';
import type { InputState } from '../movement/input-state.js';

/** One sample of a character: all that the signals read from history are made from these. */
export class Observation {
  /** Seconds since the start. */
  time = 0;
  /** Seconds since the observation before. */
  dt = 0;
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  /** The character's own rotation, in radians. */
  yaw = 0;
  /** The stick along world x, where it is known. Only a lean baseline reads it. */
  stickX = 0;
  /** The same along world z. */
  stickZ = 0;
  /** Whether it faces `aim` whichever way it moves. */
  aims = false;
  /** A yaw in radians. */
  aim = 0;
  /** Whether an action carries it. */
  acts = false;
  /** Radians that the action has turned it by since the observation before. */
  turn = 0;
  mode: Mode = 'ground';
  /** From 0 to 1: how near a wall is that will turn the path. */
  wallWeight = 0;
  /** The heading after that wall, in radians. */
  wallYaw = 0;
  /** The m/s to the left that the wall adds. */
  wallPush = 0;
  /** m/s², positive. */
  gravity = 9.81;

  of(body: Body, input: InputState): this {
    this.position.copy(body.position);
    this.velocity.copy(body.velocity);
    this.yaw = body.yaw;
    this.mode = body.mode;
    const { move, face } = input.held;
    this.stickX = move[0];
    this.stickZ = move[1];
    this.aims = body.facesYaw || face !== null;
    this.aim = body.facesYaw ? body.yaw : (face ?? 0);
    this.acts = body.action.name !== null;
    this.turn = body.action.turn;
    return this;
  }
}
