/** Radians in a full circle. */
export const TURN = 2 * Math.PI;

/** Radians in a degree. */
export const DEGREE = Math.PI / 180;

/** The same direction, as an angle from −π to π. */
export function wrapAngle(angle: number): number {
  return angle - TURN * Math.round(angle / TURN);
}

/** The direction a share `t` of the short way from one angle to another. */
export function lerpAngle(from: number, to: number, t: number): number {
  return wrapAngle(from + wrapAngle(to - from) * t);
}
