import type { Outline } from './cut';
import { behind, ellipsoid, type Field, grown, outside } from './field';
import { JAW_LINE } from './figure';

export interface Finish {
  name: string;
  /** sRGB. */
  colour: number;
  roughness: number;
  /** Whether it stands proud of the suit. */
  raised: boolean;
}

export interface Panel {
  finish: Finish;
  outline: Outline;
}

const SHELL: Finish = { name: 'Shell', colour: 0xe9e3d8, roughness: 0.48, raised: true };
const ACCENT: Finish = { name: 'Accent', colour: 0xff6a14, roughness: 0.48, raised: true };
/** The suit, which shows wherever no panel covers it. */
export const GRAPHITE: Finish = { name: 'Graphite', colour: 0x3f4247, roughness: 0.62, raised: false };
const GLASS: Finish = { name: 'Visor', colour: 0x24262b, roughness: 0.25, raised: false };

const above = (y: number): Field => behind([0, y, 0], [0, -1, 0]);
const below = (y: number): Field => behind([0, y, 0], [0, 1, 0]);
const beyond = (x: number): Field => behind([x, 0, 0], [-1, 0, 0]);
const inboard = (x: number): Field => behind([x, 0, 0], [1, 0, 0]);
const before = (z: number): Field => behind([0, 0, z], [0, 0, -1]);
const after = (z: number): Field => behind([0, 0, z], [0, 0, 1]);

/** Between two V-shaped lines, `depth` apart, that climb by `rise` per metre from the middle at height `y`. */
function chevron(y: number, depth: number, rise: number): Outline {
  return [behind([0, y, 0], [rise, -1, 0]), behind([0, y + depth, 0], [-rise, 1, 0])];
}

const helmet = [grown(JAW_LINE, -0.009), above(1.53)];
const visor = [
  behind([0, 1.688, 0.1], [0, 1, 0.1]),
  behind([0, 1.622, 0.1], [0.25, -1, -0.22]),
  behind([0, 1.69, -0.012], [0, -0.6, -1]),
];

const collar = ellipsoid([0, 1.52, -0.005], [0.08, 0.1, 0.1]);
const vest = [behind([0.143, 1.42, 0], [1, -0.17, 0]), outside(collar), below(1.53)];
const breastplate = [behind([0, 1.275, 0.1], [-0.42, -1, 0]), ...vest, before(-0.02)];
const backplate = [behind([0, 1.16, 0], [0.6, -1, 0]), ...vest, after(-0.02)];
const abdomen = [behind([0.062, 1.16, 0], [1, -0.2, 0]), before(0.03)];
const upperAbdomen = [...chevron(1.205, 0.052, -0.42), ...abdomen];
const lowerAbdomen = [behind([0, 1.187, 0], [0.42, 1, 0]), behind([0, 1.075, 0], [0.5, -1, 0]), ...abdomen];
const lumbar = [behind([0.056, 1.15, 0], [1, -0.2, 0]), after(-0.03)];
const upperLumbar = [...chevron(1.1, 0.042, 0.6), ...lumbar];
const lowerLumbar = [...chevron(1.04, 0.042, 0.6), ...lumbar];
const hipCrest = [
  behind([0.09, 0.935, 0], [0.5, -1, -0.1]),
  behind([0.09, 1.015, 0], [-0.4, 1, 0.1]),
  behind([0.075, 0.98, 0], [-1, 0.3, 0]),
];

const upperArm = [
  behind([0.162, 1.42, 0], [-1, 0.1, 0]),
  behind([0.2, 1.395, 0], [-0.4, -1, 0]),
  behind([0.432, 1.42, -0.02], [1, 0, 0.35]),
  above(1.3),
];
const forearm = [behind([0.492, 1.42, -0.02], [-1, 0, 0.45]), inboard(0.69)];
const backOfHand = [
  above(1.42),
  beyond(0.736),
  behind([0.794, 0, -0.02], [1, 0, -0.14]),
  behind([0.736, 0, -0.003], [-0.28, 0, 1]),
  behind([0.736, 0, -0.039], [-0.25, 0, -1]),
];

const thigh = [
  behind([0.09, 0.872, 0], [-0.8, 1, -0.3]),
  behind([0.09, 0.556, 0], [0, -1, -0.2]),
  behind([0.042, 0.6, 0], [-1, 0.09, 0]),
  below(0.99),
];
const kneecap = [
  below(0.53),
  above(0.468),
  behind([0.122, 0.53, 0], [1, -0.2, 0]),
  behind([0.058, 0.53, 0], [-1, -0.2, 0]),
  before(0),
];
const shin = [behind([0.09, 0.442, 0], [0, 1, -0.2]), behind([0.09, 0.13, 0], [0, -1, 0.15])];
const shoe = [above(0.018), behind([0.09, 0.076, 0], [0, 1, -0.15]), below(0.12)];

const PLATES: Outline[] = [
  helmet,
  breastplate,
  backplate,
  upperAbdomen,
  lowerAbdomen,
  upperLumbar,
  lowerLumbar,
  hipCrest,
  upperArm,
  forearm,
  backOfHand,
  thigh,
  kneecap,
  shin,
  shoe,
];

/** A later panel covers an earlier one. The shell stops short of each joint, where skinning distorts most. */
export const PANELS: Panel[] = [
  // The suit's own colour: this only puts an edge around the sole.
  { finish: GRAPHITE, outline: [below(0)] },
  ...PLATES.map((outline: Outline): Panel => ({ finish: SHELL, outline })),
  { finish: GLASS, outline: visor },
  { finish: ACCENT, outline: [...chevron(1.27, 0.058, 0.6), inboard(0.092), after(-0.05)] },
  { finish: ACCENT, outline: [...chevron(1.355, 0.018, 0.6), inboard(0.03), before(0.05)] },
  { finish: ACCENT, outline: [...shoe, behind([0, 0.02, -0.025], [0, 0.3, 1])] },
  { finish: ACCENT, outline: [...forearm, beyond(0.672)] },
];
