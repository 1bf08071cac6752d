import { Vector3 } from 'three';

/** A rigid move that is no part of a character's own motion: a platform's, or a teleport's. */
export class Carry {
  /** It takes this point to that one, and turns about the vertical there by so many radians. */
  readonly from = new Vector3();
  readonly to = new Vector3();
  turn = 0;

  get moves(): boolean {
    return this.turn !== 0 || !this.from.equals(this.to);
  }

  clear(): void {
    this.to.copy(this.from);
    this.turn = 0;
  }

  rotate(vector: { x: number; z: number }): void {
    const { x, z } = vector;
    vector.x = x * Math.cos(this.turn) + z * Math.sin(this.turn);
    vector.z = z * Math.cos(this.turn) - x * Math.sin(this.turn);
  }

  move(point: Vector3): void {
    this.rotate(point.sub(this.from));
    point.add(this.to);
  }
}
