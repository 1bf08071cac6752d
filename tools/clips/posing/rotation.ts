import { Euler, type EulerOrder, MathUtils, Quaternion } from 'three';
import type { Attitude, Side } from './pose.js';

const { degToRad, radToDeg } = MathUtils;

/** From Euler angles in degrees. */
export function rotation(x: number, y: number, z: number, order: EulerOrder = 'XZY'): Quaternion {
  return new Quaternion().setFromEuler(new Euler(degToRad(x), degToRad(y), degToRad(z), order));
}

/** The inverse of `rotation`. */
export function anglesOf(q: Quaternion, order: EulerOrder = 'XZY'): [x: number, y: number, z: number] {
  const { x, y, z } = new Euler().setFromQuaternion(q, order);
  return [radToDeg(x), radToDeg(y), radToDeg(z)];
}

/** Tilt comes before bend, so that it stays a bank when the body lies flat to swim or glide. */
export function orient({ bend, turn, tilt }: Attitude): Quaternion {
  return rotation(bend, turn, -tilt, 'YZX');
}

/** A body that lies `pitch` degrees head-down from prone, rolled about its length with the left side low. */
export function prone(pitch: number, roll = 0): Attitude {
  const [bend, turn, lift] = anglesOf(rotation(90 + pitch, -roll, 0), 'YZX');
  return { bend, turn, tilt: -lift };
}

/** The spine that gives the chest its attitude in character space. */
export function spineBetween(hips: Attitude, chest: Attitude): Attitude {
  const [bend, turn, roll] = anglesOf(orient(hips).invert().multiply(orient(chest)), 'YZX');
  return { bend, turn, tilt: -roll };
}

/** Carries a rotation between the left side and `side`. */
export function onSide(side: Side, q: Quaternion): Quaternion {
  return side === 'left' ? q : new Quaternion(q.x, -q.y, -q.z, q.w);
}

/** A fraction of a rotation. */
export function share(q: Quaternion, fraction: number): Quaternion {
  return new Quaternion().slerp(q, fraction);
}
