import type { Outline } from './cut';
import { behind, ellipsoid, type Field, grown, outside, paired, trim } from './field';
import { JAW_LINE } from './figure';

export interface Finish {
  name: string;
  /** sRGB. */
  colour: number;
  roughness: number;
}

export interface Panel {
  finish: Finish;
  outline: Outline;
}

const SHELL: Finish = { name: 'Shell', colour: 0xe9e3d8, roughness: 0.48 };
const ACCENT: Finish = { name: 'Accent', colour: 0xff6a14, roughness: 0.48 };
/** The suit, which shows wherever no panel covers it. */
export const GRAPHITE: Finish = { name: 'Graphite', colour: 0x2e3137, roughness: 0.45 };
export const FINISHES: Finish[] = [SHELL, GRAPHITE, ACCENT];

const above = (y: number): Field => behind([0, y, 0], [0, -1, 0]);
const below = (y: number): Field => behind([0, y, 0], [0, 1, 0]);
const beyond = (x: number): Field => behind([x, 0, 0], [-1, 0, 0]);
const inboard = (x: number): Field => behind([x, 0, 0], [1, 0, 0]);
const before = (z: number): Field => behind([0, 0, z], [0, 0, -1]);
const after = (z: number): Field => behind([0, 0, z], [0, 0, 1]);

const helmet = [
  grown(JAW_LINE, -0.004),
  above(1.53),
  outside(ellipsoid([0, 1.52, -0.02], [0.06, 0.05, 0.07])),
];
const visor = [
  trim(
    trim(behind([0, 1.694, 0.1], [0, 1, 0.04]), behind([0, 1.626, 0.1], [0, -1, -0.36]), 0.012),
    before(-0.012),
    0.02,
  ),
];

const armhole = behind([0.15, 1.42, 0], [1, -0.12, 0]);
const collar = ellipsoid([0, 1.5, 0.0], [0.078, 0.085, 0.105]);
function ribLine(x: number, y: number, z: number): number {
  const front = 0.5 + z / 0.2;
  const arch = 1.255 - 0.55 * Math.hypot(x, 0.02);
  const tail = 1.11 + 0.75 * Math.hypot(x, 0.02);
  return front * arch + (1 - front) * tail - y;
}
const cuirass = [
  trim(trim(ribLine, armhole, 0.02), outside(ellipsoid([0.175, 1.27, -0.01], [0.07, 0.16, 0.085])), 0.025),
  outside(collar),
  below(1.52),
];

const upperArm = [
  trim(
    behind([0.168, 1.42, 0], [-1, 0.0, 0]),
    outside(ellipsoid([0.16, 1.33, -0.02], [0.1, 0.085, 0.1])),
    0.02,
  ),
  behind([0.43, 1.42, -0.02], [1, 0, 0.25]),
  above(1.3),
];
const forearm = [behind([0.492, 1.42, -0.02], [-1, 0, 0.35]), inboard(0.692)];
const backOfHand = [above(1.425), ellipsoid([0.766, 1.44, -0.02], [0.036, 0.05, 0.031])];

const thigh = [
  behind([0.09, 0.895, 0], [-0.95, 1, -0.12]),
  behind([0.09, 0.555, 0], [0, -1, -0.2]),
  below(1.06),
];
const shin = [behind([0.09, 0.455, 0], [0, 1, -0.35]), behind([0.09, 0.13, 0], [0, -1, 0.15])];
const shoe = [above(0.018), behind([0.09, 0.078, 0], [0, 1, -0.15]), below(0.12)];

const chevron = (y: number, depth: number, rise: number): Outline => [
  paired(behind([0, y, 0], [rise, -1, 0]), 0.003),
  paired(behind([0, y + depth, 0], [-rise, 1, 0]), 0.003),
];

/** A later panel covers an earlier one. The shell stops short of each joint, where skinning distorts most. */
export const PANELS: Panel[] = [
  ...[helmet, cuirass, upperArm, forearm, backOfHand, thigh, shin, shoe].map(
    (outline: Outline): Panel => ({ finish: SHELL, outline }),
  ),
  { finish: GRAPHITE, outline: visor },
  { finish: ACCENT, outline: [...chevron(1.27, 0.055, 0.8), inboard(0.092), after(-0.05)] },
  { finish: ACCENT, outline: [...chevron(1.35, 0.018, 0.5), inboard(0.03), before(0.05)] },
  { finish: ACCENT, outline: [...shoe, after(-0.035)] },
  { finish: ACCENT, outline: [...forearm, beyond(0.674)] },
];
