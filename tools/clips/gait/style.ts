import type { Harmonics } from '../harmonics.js';
import type { Channels } from '../measure/channels.js';

/** Sets a measured curve about a new mean, and multiplies its swing about that mean. */
export type Restyle = [mean: number, gain: number];

/** How one gait departs from the measured curves. Degrees, metres and seconds. */
export interface GaitStyle {
  curves: Channels<Harmonics>;
  /** The phase at which the measured foot leaves the ground. */
  measuredToeOff: number;
  speed: number;
  duration: number;
  /** The phase at which our foot leaves the ground. */
  toeOff: number;

  thigh: Restyle;
  /** In the swing. */
  knee: Restyle;
  /** Added to the measured knee in the stance. */
  stanceKnee: number;
  /** The foot's pitch at touchdown: negative lands on the heel, positive on the ball. */
  strike: number;
  /** The foot's pitch at toe-off. */
  push: number;
  /** From the line of travel to each ankle. */
  lane: number;
  toeOut: number;

  /** The hips' rise and fall, half of top to bottom. */
  bounce: number;
  /** Multiplies the measured sway and turn of the pelvis. */
  pelvis: number;
  /** Degrees that each hip follows its thigh forward, for a degree between the thighs. */
  hipDrive: number;
  /** Forward, in character space. */
  pelvisBend: number;
  chestBend: number;
  headBend: number;
  /** Multiplies the measured turn of the shoulders. */
  chestTurn: number;

  armSwing: Restyle;
  elbow: Restyle;
  armOut: number;
  armInward: number;
  grip: number;
}

/** Whether both feet leave the ground between steps. */
export function isRun(style: GaitStyle): boolean {
  return style.toeOff < 0.5;
}
