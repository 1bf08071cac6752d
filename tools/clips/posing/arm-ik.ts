// Directions here are in the chest's frame, from the arm's own side: X out, Y toward the head, Z forward.
import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Point } from '../../skeleton.js';
import { restPosition } from './bones.js';
import type { Arm } from './pose.js';
import { anglesOf, rotation } from './rotation.js';
import { tabled } from './timing.js';

const { clamp, radToDeg } = MathUtils;

const UPPER = restPosition('leftUpperArm').distanceTo(restPosition('leftLowerArm'));
const LOWER = restPosition('leftLowerArm').distanceTo(restPosition('leftHand'));
/** Metres from shoulder to wrist. */
const LONGEST = 0.998 * (UPPER + LOWER);

/** Metres from shoulder to wrist, where the elbow points, where the palm faces, and the wrist's bend. */
export type HandKey = [phase: number, reach: Point, elbow: Point, palm: Point, wrist: number];

/** The rotation that carries X to `x`, and Y as near to `y` as that allows. */
function frame(x: Vector3, y: Vector3): Quaternion {
  const along = x.clone().normalize();
  const across = y.clone().projectOnPlane(along).normalize();
  const basis = new Matrix4().makeBasis(along, across, along.clone().cross(across));
  return new Quaternion().setFromRotationMatrix(basis);
}

/** The angle in a triangle between sides `a` and `b`, in degrees. */
function corner(a: number, b: number, opposite: number): number {
  return radToDeg(Math.acos(clamp((a * a + b * b - opposite * opposite) / (2 * a * b), -1, 1)));
}

/** The shoulder and elbow that put the wrist at `reach`, and the forearm's rotation before it turns. */
function aim(reach: Vector3, pole: Vector3): { angles: Partial<Arm>; forearm: Quaternion } {
  // The elbow would snap straight if the reach were simply cut off.
  const length = reach.length() / (1 + (reach.length() / LONGEST) ** 60) ** (1 / 60);
  const elbow = 180 - corner(UPPER, LOWER, length);
  const upper = frame(reach, reach.clone().cross(pole)).multiply(
    rotation(0, corner(UPPER, length, LOWER), 0),
  );
  const [back, outward, out] = anglesOf(upper.clone().multiply(rotation(0, 0, 90)));
  const angles = { swing: -back, inward: -outward, out, elbow };
  return { angles, forearm: upper.multiply(rotation(0, -elbow, 0)) };
}

/** An arm with its wrist at `reach` from the shoulder, and its hand laid exactly as asked. */
export function placeHand(reach: Vector3, pole: Vector3, palm: Vector3, fingers: Vector3): Partial<Arm> {
  const { angles, forearm } = aim(reach, pole);
  const [pronate, cock, wrist] = anglesOf(forearm.invert().multiply(frame(fingers, palm.clone().negate())));
  return { ...angles, pronate, wrist: -wrist, cock: -cock };
}

/** An arm whose hand follows a path. Keyed angles would swing wide where the arm passes the T-pose. */
export function handPath(keys: HandKey[], phase: number, loop = false): Partial<Arm> {
  const rows = keys.map((key: HandKey): number[] => key.flat());
  const values = tabled(rows, loop ? MathUtils.euclideanModulo(phase, 1) : phase, loop);
  const vector = (offset: number): Vector3 => new Vector3().fromArray(values, offset);
  const { angles, forearm } = aim(vector(0), vector(3));
  const palm = vector(6).applyQuaternion(forearm.invert());
  return { ...angles, pronate: radToDeg(Math.atan2(-palm.z, -palm.y)), wrist: values[9] };
}
