import { type Anatomy, ring } from './anatomy.js';

const SADDLE = '#45474d';
const GREY = '#7e8087';
const PALE = '#d9d6cd';
const SHIN = '#aaa59a';
const BLACK = '#141416';
const AMBER = '#e6b23a';

export const WOLF: Anatomy = {
  name: 'wolf',
  trunk: {
    spine: { at: [0, 0.7, 0] },
    hips: { parent: 'spine', at: [0, 0.71, -0.08] },
    tail: { parent: 'hips', at: [0, 0.72, -0.5] },
    chest: { parent: 'spine', at: [0, 0.7, 0.05] },
    neck: { parent: 'chest', at: [0, 0.68, 0.33] },
    nape: { parent: 'neck', at: [0, 0.77, 0.5] },
    head: { parent: 'nape', at: [0, 0.85, 0.61] },
  },
  fore: [
    [0.09, 0.73, 0.35],
    [0.095, 0.46, 0.22],
    [0.08, 0.17, 0.255],
    [0.08, 0.06, 0.265],
    [0.08, 0, 0.36],
  ],
  hind: [
    [0.09, 0.68, -0.38],
    [0.105, 0.45, -0.27],
    [0.09, 0.24, -0.48],
    [0.085, 0.06, -0.46],
    [0.085, 0, -0.365],
  ],
  carriage: { neck: [16, 20, 24], head: [-10, -16, -24], tail: [5, 28, 48] },
  flex: 16,
  grazes: false,
  tubes: [
    {
      sides: 8,
      rings: [
        ring([0, 0.68, -0.52], 0.06, 0.07, 'hips', GREY),
        ring([0, 0.66, -0.42], 0.125, 0.125, 'hips', SADDLE, GREY),
        ring([0, 0.68, -0.2], 0.115, 0.11, 'hips spine', SADDLE, PALE),
        ring([0, 0.635, 0.02], 0.145, 0.165, 'spine', SADDLE, PALE),
        ring([0, 0.63, 0.22], 0.16, 0.205, 'chest', SADDLE, PALE),
        ring([0, 0.65, 0.37], 0.14, 0.18, 'chest', GREY, PALE),
        ring([0, 0.63, 0.46], 0.07, 0.1, 'chest', PALE),
      ],
    },
    {
      sides: 6,
      rings: [
        ring([0, 0.67, 0.3], 0.14, 0.16, 'chest', SADDLE, PALE),
        ring([0, 0.73, 0.45], 0.165, 0.17, 'neck', SADDLE, PALE),
        ring([0, 0.8, 0.56], 0.14, 0.135, 'nape', GREY, PALE),
        ring([0, 0.85, 0.63], 0.09, 0.09, 'head', GREY, PALE),
      ],
    },
    {
      sides: 6,
      rings: [
        ring([0, 0.86, 0.56], 0.08, 0.07, 'head', GREY),
        ring([0, 0.855, 0.64], 0.135, 0.11, 'head', GREY, PALE),
        ring([0, 0.85, 0.74], 0.088, 0.088, 'head', GREY, PALE),
        ring([0, 0.82, 0.79], 0.052, 0.055, 'head', GREY, PALE),
        ring([0, 0.805, 0.9], 0.036, 0.038, 'head', SHIN, PALE),
        ring([0, 0.812, 0.925], 0.022, 0.02, 'head', BLACK),
      ],
    },
    {
      sides: 4,
      paired: true,
      rings: [
        ring([0.062, 0.9, 0.635], 0.052, 0.048, 'head', GREY),
        ring([0.076, 0.97, 0.635], 0.042, 0.034, 'head', SADDLE),
        ring([0.088, 1.035, 0.645], 0.004, 0.004, 'head', BLACK),
      ],
    },
    {
      sides: 4,
      paired: true,
      rings: [
        ring([0.07, 0.895, 0.725], 0.003, 0.003, 'head', BLACK),
        ring([0.062, 0.886, 0.748], 0.012, 0.012, 'head', AMBER),
        ring([0.048, 0.876, 0.768], 0.003, 0.003, 'head', BLACK),
      ],
    },
    {
      sides: 6,
      rings: [
        ring([0, 0.72, -0.47], 0.035, 0.035, 'hips', SADDLE),
        ring([0, 0.65, -0.59], 0.052, 0.052, 'tail', SADDLE, GREY),
        ring([0, 0.52, -0.68], 0.072, 0.072, 'tail', GREY),
        ring([0, 0.39, -0.74], 0.052, 0.052, 'tail', GREY),
        ring([0, 0.28, -0.8], 0.008, 0.008, 'tail', BLACK),
      ],
    },
    {
      sides: 6,
      paired: true,
      rings: [
        ring([0.09, 0.75, 0.29], 0.03, 0.06, 'chest', SADDLE),
        ring([0.11, 0.6, 0.28], 0.062, 0.105, 'chest leftForeUpper', GREY),
        ring([0.095, 0.44, 0.235], 0.044, 0.06, 'leftForeUpper leftForeMiddle', GREY),
        ring([0.083, 0.23, 0.25], 0.028, 0.032, 'leftForeMiddle', SHIN),
        ring([0.08, 0.17, 0.255], 0.029, 0.033, 'leftForeMiddle leftForeLower', SHIN),
        ring([0.08, 0.07, 0.265], 0.027, 0.03, 'leftForeLower leftForeFoot', PALE),
        ring([0.08, 0.035, 0.295], 0.042, 0.048, 'leftForeFoot', PALE),
        ring([0.08, 0, 0.305], 0.044, 0.055, 'leftForeFoot', PALE),
      ],
    },
    {
      sides: 6,
      paired: true,
      rings: [
        ring([0.07, 0.74, -0.37], 0.035, 0.07, 'hips', SADDLE),
        ring([0.1, 0.61, -0.365], 0.066, 0.13, 'hips leftHindUpper', GREY),
        ring([0.105, 0.45, -0.335], 0.052, 0.09, 'leftHindUpper leftHindMiddle', GREY),
        ring([0.092, 0.31, -0.425], 0.03, 0.04, 'leftHindMiddle', SHIN),
        ring([0.09, 0.24, -0.48], 0.028, 0.038, 'leftHindMiddle leftHindLower', SHIN),
        ring([0.085, 0.07, -0.46], 0.025, 0.028, 'leftHindLower leftHindFoot', PALE),
        ring([0.085, 0.035, -0.43], 0.04, 0.046, 'leftHindFoot', PALE),
        ring([0.085, 0, -0.42], 0.042, 0.055, 'leftHindFoot', PALE),
      ],
    },
  ],
};
