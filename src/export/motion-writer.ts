import type { Object3D } from 'three';
import type { Bytes } from '../formats/source.js';

/** Takes down a posed avatar frame by frame, and then writes a file. */
export interface MotionWriter {
  /** `carrier` is the character's object, in the world; null to leave the motion in place. */
  capture(frame: number, carrier: Object3D | null): void;
  write(name: string, hz: number): Promise<Bytes>;
}
