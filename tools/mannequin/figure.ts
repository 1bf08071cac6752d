import { SOLE } from '../skeleton';
import { behind, blend, ellipsoid, type Field, loft, paired, softMin, taper, trim } from './field';
import { HAND } from './hand';

const trunk = loft({
  axis: 'y',
  sections: [
    [0.825, -0.1, 0.1, -0.07, 0.055],
    [0.92, -0.148, 0.148, -0.092, 0.082],
    [1.0, -0.146, 0.146, -0.088, 0.09],
    [1.09, -0.122, 0.122, -0.072, 0.09],
    [1.18, -0.132, 0.132, -0.09, 0.1],
    [1.27, -0.15, 0.15, -0.115, 0.108],
    [1.35, -0.155, 0.155, -0.124, 0.098],
    [1.42, -0.155, 0.155, -0.117, 0.072],
    [1.49, -0.14, 0.14, -0.1, 0.035],
  ],
  caps: [0.09, 0.09],
  squareness: 2.35,
});
const pectoral = ellipsoid([0.068, 1.335, 0.062], [0.078, 0.06, 0.05], 0.25);
const shoulderBlade = ellipsoid([0.072, 1.345, -0.083], [0.06, 0.09, 0.043], -0.3);
const trapezius = taper([0.02, 1.485, -0.042], [0.15, 1.44, -0.025], 0.032, 0.028);
const glute = ellipsoid([0.07, 0.92, -0.052], [0.074, 0.088, 0.072]);

const neck = loft({
  axis: 'y',
  sections: [
    [1.4, -0.06, 0.06, -0.09, 0.03],
    [1.48, -0.052, 0.052, -0.078, 0.028],
    [1.54, -0.046, 0.046, -0.064, 0.036],
    [1.64, -0.05, 0.05, -0.064, 0.05],
  ],
  caps: [0.03, 0.03],
});

const skull = loft({
  axis: 'y',
  sections: [
    [1.5, -0.04, 0.04, -0.02, 0.096],
    [1.56, -0.058, 0.058, -0.045, 0.102],
    [1.61, -0.071, 0.071, -0.074, 0.107],
    [1.66, -0.077, 0.077, -0.094, 0.108],
    [1.71, -0.078, 0.078, -0.098, 0.104],
    [1.772, -0.077, 0.077, -0.098, 0.094],
  ],
  caps: [0.02, 0.088],
  squareness: 2.1,
});
/** Inside is above the jaw, which climbs from the chin to the nape. */
export const JAW_LINE: Field = behind([0, 1.538, 0.085], [0, -1, -0.4]);
const cheek = paired(behind([0.04, 1.6, 0.079], [0.8, -0.2, 0.62]), 0.014);
export const HEAD: Field = trim(trim(skull, cheek, 0.025), JAW_LINE, 0.022);

const arm = blend(
  loft({
    axis: 'x',
    sections: [
      [0.11, 1.37, 1.46, -0.072, 0.032],
      [0.22, 1.371, 1.464, -0.069, 0.029],
      [0.32, 1.376, 1.462, -0.07, 0.031],
      [0.4, 1.382, 1.457, -0.062, 0.022],
      [0.46, 1.385, 1.455, -0.057, 0.014],
      [0.525, 1.382, 1.459, -0.063, 0.023],
      [0.6, 1.391, 1.45, -0.056, 0.016],
      [0.68, 1.401, 1.439, -0.047, 0.007],
      [0.74, 1.403, 1.437, -0.046, 0.006],
    ],
    caps: [0.04, 0.025],
  }),
  [ellipsoid([0.212, 1.432, -0.02], [0.088, 0.053, 0.06], -0.08), 0.02],
  [ellipsoid([0.465, 1.42, -0.041], [0.026, 0.022, 0.02]), 0.015],
);

const leg = blend(
  loft({
    axis: 'y',
    sections: [
      [0.04, 0.06, 0.12, -0.042, 0.036],
      [0.12, 0.063, 0.117, -0.037, 0.03],
      [0.2, 0.058, 0.124, -0.046, 0.029],
      [0.29, 0.044, 0.14, -0.068, 0.034],
      [0.37, 0.036, 0.147, -0.077, 0.04],
      [0.45, 0.043, 0.139, -0.055, 0.044],
      [0.52, 0.039, 0.14, -0.047, 0.053],
      [0.61, 0.031, 0.154, -0.057, 0.073],
      [0.72, 0.021, 0.171, -0.074, 0.091],
      [0.82, 0.015, 0.177, -0.082, 0.091],
      [0.92, 0.018, 0.17, -0.078, 0.076],
      [1.03, 0.03, 0.14, -0.06, 0.06],
    ],
    caps: [0.02, 0.1],
  }),
  [ellipsoid([0.09, 0.505, 0.032], [0.03, 0.038, 0.027]), 0.018],
);

// The last is centred just above the floor and cut off by it, which leaves a flat sole with upright walls.
const last = loft({
  axis: 'z',
  sections: [
    [SOLE.heel - 0.004, 0.056, 0.124, -0.07, 0.1],
    [-0.01, 0.054, 0.126, -0.08, 0.11],
    [0.04, 0.052, 0.13, -0.07, 0.096],
    [0.09, 0.045, 0.137, -0.045, 0.067],
    [0.135, 0.041, 0.139, -0.03, 0.05],
    [SOLE.tip + 0.003, 0.043, 0.127, -0.024, 0.042],
  ],
  caps: [0.04, 0.055],
  squareness: 2.3,
});
const lowerLimb = trim(blend(leg, [last, 0.022]), behind([0, 0, 0], [0, -1, 0]), 0.008);

const torso = blend(
  trunk,
  [paired(pectoral, 0.012), 0.025],
  [paired(shoulderBlade, 0.012), 0.025],
  [paired(trapezius, 0.012), 0.035],
  [neck, 0.025],
);
const body = blend(torso, [paired(lowerLimb, 0.008), 0.025], [paired(glute, 0.014), 0.03]);
const upperBody = blend(torso, [paired(arm, 0.008), 0.03], [HEAD, 0.012]);

/** The whole figure for x ≥ 0, level across x = 0. Parts too far away to matter are skipped, for speed. */
export function figure(x: number, y: number, z: number): number {
  if (y < 1.2) return body(x, y, z);
  if (x < 0.6) return upperBody(x, y, z);
  return softMin(arm(x, y, z), HAND(x, y, z), 0.006);
}
