import { SOLE } from '../skeleton';
import { behind, blend, ellipsoid, type Field, loft, paired, softMin, taper, trim } from './field';
import { HAND } from './hand';

const trunk = loft({
  axis: 'y',
  sections: [
    [0.825, -0.1, 0.1, -0.075, 0.06],
    [0.92, -0.142, 0.142, -0.1, 0.085],
    [1.0, -0.143, 0.143, -0.094, 0.091],
    [1.09, -0.122, 0.122, -0.074, 0.089],
    [1.18, -0.13, 0.13, -0.09, 0.099],
    [1.27, -0.152, 0.152, -0.113, 0.113],
    [1.35, -0.162, 0.162, -0.124, 0.11],
    [1.42, -0.165, 0.165, -0.119, 0.08],
    [1.495, -0.15, 0.15, -0.1, 0.035],
  ],
  caps: [0.09, 0.095],
  squareness: 2.5,
});
// Fills the hollow that would open between chest and arm when the arm hangs.
const yoke = ellipsoid([0.11, 1.405, -0.018], [0.11, 0.062, 0.076], 0.15);
const trapezius = taper([0.01, 1.495, -0.04], [0.15, 1.44, -0.025], 0.03, 0.028);
const glute = ellipsoid([0.062, 0.915, -0.045], [0.076, 0.1, 0.072]);

const neck = loft({
  axis: 'y',
  sections: [
    [1.4, -0.06, 0.06, -0.09, 0.03],
    [1.48, -0.055, 0.055, -0.078, 0.032],
    [1.54, -0.049, 0.049, -0.066, 0.038],
    [1.64, -0.05, 0.05, -0.064, 0.05],
  ],
  caps: [0.03, 0.03],
});

const skull = loft({
  axis: 'y',
  sections: [
    [1.48, -0.046, 0.046, -0.01, 0.092],
    [1.56, -0.061, 0.061, -0.045, 0.102],
    [1.61, -0.071, 0.071, -0.074, 0.107],
    [1.66, -0.077, 0.077, -0.094, 0.108],
    [1.71, -0.078, 0.078, -0.098, 0.104],
    [1.772, -0.077, 0.077, -0.098, 0.094],
  ],
  caps: [0.02, 0.082],
  squareness: 2.1,
});
/** Inside is above the jaw, which climbs from the chin to the nape. */
export const JAW_LINE: Field = behind([0, 1.536, 0.085], [0, -1, -0.4]);
const cheek = paired(behind([0.044, 1.6, 0.082], [0.8, -0.2, 0.62]), 0.02);
const head = trim(trim(skull, cheek, 0.03), JAW_LINE, 0.04);

const arm = blend(
  loft({
    axis: 'x',
    sections: [
      [0.11, 1.37, 1.46, -0.072, 0.032],
      [0.22, 1.371, 1.464, -0.069, 0.029],
      [0.32, 1.374, 1.464, -0.073, 0.034],
      [0.4, 1.38, 1.459, -0.065, 0.025],
      [0.46, 1.383, 1.457, -0.06, 0.016],
      [0.53, 1.38, 1.461, -0.064, 0.024],
      [0.6, 1.391, 1.45, -0.056, 0.016],
      [0.68, 1.401, 1.439, -0.047, 0.007],
      [0.74, 1.403, 1.437, -0.046, 0.006],
    ],
    caps: [0.04, 0.025],
  }),
  [ellipsoid([0.215, 1.434, -0.02], [0.088, 0.05, 0.058], -0.08), 0.028],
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
      [0.45, 0.04, 0.141, -0.06, 0.048],
      [0.52, 0.037, 0.143, -0.052, 0.057],
      [0.61, 0.031, 0.154, -0.057, 0.073],
      [0.72, 0.021, 0.171, -0.074, 0.091],
      [0.82, 0.015, 0.174, -0.082, 0.091],
      [0.92, 0.018, 0.163, -0.078, 0.076],
      [1.03, 0.03, 0.14, -0.06, 0.06],
    ],
    caps: [0.02, 0.1],
  }),
  [ellipsoid([0.09, 0.5, 0.03], [0.034, 0.048, 0.027]), 0.025],
);

// The shoe's last reaches below the floor, where it is pressed flat after meshing to give a crisp sole.
const last = loft({
  axis: 'z',
  sections: [
    [SOLE.heel - 0.0035, 0.056, 0.124, -0.07, 0.1],
    [-0.01, 0.054, 0.126, -0.08, 0.11],
    [0.04, 0.052, 0.13, -0.07, 0.096],
    [0.09, 0.045, 0.137, -0.045, 0.067],
    [0.135, 0.041, 0.139, -0.03, 0.05],
    [SOLE.tip + 0.004, 0.043, 0.127, -0.024, 0.042],
  ],
  caps: [0.04, 0.055],
  squareness: 2.3,
});
const lowerLimb = trim(blend(leg, [last, 0.03]), behind([0, -0.012, 0], [0, -1, 0]), 0.035);

const torso = blend(trunk, [paired(yoke, 0.012), 0.03], [paired(trapezius, 0.012), 0.035], [neck, 0.025]);
const body = blend(torso, [paired(lowerLimb, 0.008), 0.032], [paired(glute, 0.028), 0.045]);
const upperBody = blend(torso, [paired(arm, 0.008), 0.03], [head, 0.02]);

/** The whole figure for x ≥ 0, level across x = 0. Parts too far away to matter are skipped, for speed. */
export function figure(x: number, y: number, z: number): number {
  if (y < 1.2) return body(x, y, z);
  if (x < 0.6) return upperBody(x, y, z);
  return softMin(arm(x, y, z), HAND(x, y, z), 0.006);
}
