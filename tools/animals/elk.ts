import { type Anatomy, type Place, ring, type Tube } from './anatomy.js';

const TAN = '#b58a55';
const BELLY = '#6b4a2e';
const RUMP = '#ecdcb4';
const MANE = '#4d3220';
const FACE = '#6a482c';
const SHIN = '#46301f';
const BLACK = '#17120f';
const HORN = '#8f7552';
const IVORY = '#f1e7d0';

/** A branch of an antler, which thins to a pale tip. */
function branch(thickness: number, ...places: Place[]): Tube {
  const rings = places.map((at, k) => {
    const last = k === places.length - 1;
    const radius = last ? 0.005 : thickness * (1 - (0.5 * k) / places.length);
    return ring(at, radius, radius, 'antlers', last ? IVORY : HORN);
  });
  return { sides: 4, paired: true, rings };
}

export const ELK: Anatomy = {
  name: 'elk',
  trunk: {
    spine: { at: [0, 1.2, 0] },
    hips: { parent: 'spine', at: [0, 1.22, -0.15] },
    tail: { parent: 'hips', at: [0, 1.31, -0.82] },
    chest: { parent: 'spine', at: [0, 1.2, 0.1] },
    neck: { parent: 'chest', at: [0, 1.12, 0.52] },
    nape: { parent: 'neck', at: [0, 1.42, 0.88] },
    head: { parent: 'nape', at: [0, 1.72, 1.05] },
    antlers: { parent: 'head', at: [0, 1.8, 1.1] },
  },
  fore: [
    [0.17, 1.28, 0.54],
    [0.17, 0.88, 0.37],
    [0.15, 0.49, 0.41],
    [0.14, 0.14, 0.41],
    [0.14, 0, 0.52],
  ],
  hind: [
    [0.17, 1.22, -0.58],
    [0.19, 0.88, -0.42],
    [0.16, 0.56, -0.74],
    [0.15, 0.14, -0.69],
    [0.15, 0, -0.58],
  ],
  carriage: { neck: [14, -4, 12], head: [-8, -10, -26], tail: [0, 15, 40] },
  flex: 8,
  grazes: true,
  tubes: [
    {
      sides: 8,
      rings: [
        ring([0, 1.19, -0.87], 0.1, 0.12, 'hips', RUMP),
        ring([0, 1.17, -0.8], 0.2, 0.21, 'hips', RUMP),
        ring([0, 1.15, -0.66], 0.26, 0.27, 'hips', RUMP),
        ring([0, 1.15, -0.56], 0.27, 0.28, 'hips', TAN),
        ring([0, 1.13, -0.28], 0.27, 0.27, 'hips spine', TAN, BELLY),
        ring([0, 1.08, 0.02], 0.31, 0.33, 'spine', TAN, BELLY),
        ring([0, 1.11, 0.33], 0.29, 0.38, 'chest', TAN, BELLY),
        ring([0, 1.12, 0.54], 0.24, 0.35, 'chest', TAN, MANE),
        ring([0, 1.08, 0.7], 0.13, 0.2, 'chest', MANE),
      ],
    },
    {
      sides: 6,
      rings: [
        ring([0, 1.13, 0.48], 0.21, 0.3, 'chest', MANE),
        ring([0, 1.24, 0.72], 0.19, 0.29, 'neck', MANE),
        ring([0, 1.42, 0.92], 0.145, 0.235, 'neck nape', MANE),
        ring([0, 1.63, 1.02], 0.105, 0.14, 'nape', MANE),
        ring([0, 1.76, 1.06], 0.085, 0.09, 'head', MANE),
      ],
    },
    {
      sides: 6,
      rings: [
        ring([0, 1.77, 0.98], 0.06, 0.07, 'head', MANE),
        ring([0, 1.76, 1.08], 0.115, 0.125, 'head', FACE, MANE),
        ring([0, 1.72, 1.22], 0.1, 0.11, 'head', FACE, MANE),
        ring([0, 1.665, 1.37], 0.062, 0.072, 'head', FACE),
        ring([0, 1.635, 1.47], 0.058, 0.06, 'head', FACE, RUMP),
        ring([0, 1.63, 1.51], 0.036, 0.034, 'head', BLACK),
      ],
    },
    {
      sides: 4,
      paired: true,
      rings: [
        ring([0.07, 1.81, 1.04], 0.02, 0.02, 'head', MANE),
        ring([0.17, 1.89, 0.99], 0.05, 0.025, 'head', FACE),
        ring([0.26, 1.97, 0.95], 0.008, 0.006, 'head', TAN),
      ],
    },
    {
      sides: 4,
      paired: true,
      rings: [
        ring([0.08, 1.775, 1.17], 0.004, 0.004, 'head', BLACK),
        ring([0.083, 1.77, 1.2], 0.018, 0.018, 'head', BLACK),
        ring([0.074, 1.76, 1.23], 0.004, 0.004, 'head', BLACK),
      ],
    },
    {
      sides: 4,
      rings: [
        ring([0, 1.32, -0.8], 0.04, 0.035, 'hips', RUMP),
        ring([0, 1.26, -0.9], 0.05, 0.035, 'tail', RUMP),
        ring([0, 1.14, -0.93], 0.015, 0.012, 'tail', RUMP),
      ],
    },
    {
      sides: 6,
      paired: true,
      rings: [
        ring([0.16, 1.3, 0.46], 0.05, 0.1, 'chest', TAN),
        ring([0.19, 1.08, 0.44], 0.1, 0.18, 'chest leftForeUpper', TAN),
        ring([0.17, 0.84, 0.39], 0.075, 0.11, 'leftForeUpper leftForeMiddle', BELLY),
        ring([0.155, 0.58, 0.405], 0.042, 0.05, 'leftForeMiddle', SHIN),
        ring([0.15, 0.49, 0.415], 0.046, 0.054, 'leftForeMiddle leftForeLower', SHIN),
        ring([0.148, 0.41, 0.41], 0.03, 0.035, 'leftForeLower', SHIN),
        ring([0.14, 0.14, 0.41], 0.035, 0.042, 'leftForeLower leftForeFoot', SHIN),
        ring([0.14, 0.07, 0.44], 0.038, 0.042, 'leftForeFoot', BLACK),
        ring([0.14, 0, 0.46], 0.052, 0.06, 'leftForeFoot', BLACK),
      ],
    },
    {
      sides: 6,
      paired: true,
      rings: [
        ring([0.14, 1.33, -0.56], 0.06, 0.13, 'hips', TAN),
        ring([0.18, 1.1, -0.56], 0.12, 0.24, 'hips leftHindUpper', TAN),
        ring([0.185, 0.86, -0.54], 0.09, 0.165, 'leftHindUpper leftHindMiddle', TAN),
        ring([0.165, 0.66, -0.67], 0.048, 0.07, 'leftHindMiddle', BELLY),
        ring([0.16, 0.56, -0.745], 0.044, 0.064, 'leftHindMiddle leftHindLower', SHIN),
        ring([0.158, 0.46, -0.73], 0.03, 0.038, 'leftHindLower', SHIN),
        ring([0.15, 0.14, -0.69], 0.035, 0.042, 'leftHindLower leftHindFoot', SHIN),
        ring([0.15, 0.07, -0.66], 0.038, 0.042, 'leftHindFoot', BLACK),
        ring([0.15, 0, -0.64], 0.052, 0.06, 'leftHindFoot', BLACK),
      ],
    },
    branch(
      0.036,
      [0.05, 1.83, 1.11],
      [0.16, 2.02, 1.02],
      [0.32, 2.22, 0.86],
      [0.44, 2.44, 0.68],
      [0.46, 2.62, 0.47],
      [0.38, 2.7, 0.22],
    ),
    branch(0.023, [0.08, 1.89, 1.09], [0.13, 1.93, 1.28], [0.15, 2.06, 1.42]),
    branch(0.022, [0.14, 1.99, 1.04], [0.23, 2.05, 1.2], [0.27, 2.19, 1.31]),
    branch(0.021, [0.31, 2.21, 0.87], [0.41, 2.28, 1], [0.45, 2.42, 1.08]),
    branch(0.024, [0.44, 2.44, 0.68], [0.45, 2.63, 0.78], [0.42, 2.84, 0.82]),
    branch(0.019, [0.46, 2.61, 0.48], [0.47, 2.76, 0.49], [0.44, 2.9, 0.46]),
  ],
};
