import type { Point } from '../skeleton';
import { blend, ellipsoid, type Field, loft, taper } from './field';
import { FINGERS, type Finger, jointAt } from './joints';

/** Metres: the radius at the knuckle, and the length from the last joint to the centre of the tip. */
const BUILD: Record<Finger, { radius: number; tip: number }> = {
  Index: { radius: 0.0098, tip: 0.016 },
  Middle: { radius: 0.0098, tip: 0.017 },
  Ring: { radius: 0.0094, tip: 0.016 },
  Little: { radius: 0.0086, tip: 0.014 },
};

function finger(name: Finger): Field {
  const { radius, tip } = BUILD[name];
  const [x, y, z] = jointAt(`left${name}Distal`);
  return taper(jointAt(`left${name}Proximal`), [x + tip, y, z], radius, 0.84 * radius);
}

const THUMB_TIP: Point = [0.806, 1.405, 0.07];

export const THUMB: Field = blend(
  taper(jointAt('leftThumbMetacarpal'), jointAt('leftThumbProximal'), 0.017, 0.0115),
  [taper(jointAt('leftThumbProximal'), THUMB_TIP, 0.0112, 0.009), 0.003],
);

export const PALM: Field = blend(
  loft({
    axis: 'x',
    sections: [
      [0.69, 1.404, 1.436, -0.042, 0.002],
      [0.72, 1.403, 1.437, -0.047, 0.007],
      [0.75, 1.402, 1.437, -0.058, 0.016],
      [0.79, 1.405, 1.435, -0.062, 0.023],
      [0.824, 1.407, 1.432, -0.056, 0.024],
    ],
    caps: [0.02, 0.02],
    squareness: 2.8,
  }),
  [ellipsoid([0.757, 1.409, -0.042], [0.032, 0.011, 0.014]), 0.01],
);

// The fingers meet each other with no fillet, which would web them.
const fingers = FINGERS.map(finger);
function nearestFinger(x: number, y: number, z: number): number {
  let distance = Infinity;
  for (const shape of fingers) distance = Math.min(distance, shape(x, y, z));
  return distance;
}

/** The left hand, palm down. */
export const HAND: Field = blend(PALM, [nearestFinger, 0.01], [THUMB, 0.016]);
