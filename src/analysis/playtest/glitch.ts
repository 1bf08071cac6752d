import type { VRMHumanBoneName } from '@pixiv/three-vrm';
import { DEGREE } from '../../math/angles.js';

export const GLITCH_KINDS = ['sink', 'torso', 'limb', 'fold', 'pop', 'slide', 'flicker'] as const;
export type GlitchKind = (typeof GLITCH_KINDS)[number];

/** A moment at which the character goes visibly wrong. */
export interface Glitch {
  readonly kind: GlitchKind;
  /** Seconds into the take, at its worst. */
  readonly time: number;
  /** The joint that shows it; null for a flicker. */
  readonly joint: VRMHumanBoneName | null;
  /** How bad it is: metres, but radians past the range for a joint's angle, and seconds for a flicker. */
  readonly size: number;
  /** The same in words, such as "the left knee is 12 cm past a surface". */
  readonly description: string;
}

/** Seconds within which glitches of a kind count once. */
const MERGED = 0.5;

/** Keeps the first of each run of a kind, which lasts half a second, with the worst that happened in it. */
export function mergeGlitches(all: readonly Glitch[]): Glitch[] {
  const runs: { from: number; worst: Glitch }[] = [];
  for (const glitch of all.toSorted((a, b) => a.time - b.time)) {
    const run = runs.findLast(({ worst }) => worst.kind === glitch.kind);
    if (!run || glitch.time - run.from > MERGED) runs.push({ from: glitch.time, worst: glitch });
    else if (glitch.size > run.worst.size) run.worst = glitch;
  }
  return runs.map(({ worst }) => worst).sort((a, b) => a.time - b.time);
}

export const inCentimetres = (metres: number): string => `${Math.round(100 * metres)} cm`;
export const inDegrees = (radians: number): string => `${Math.round(radians / DEGREE)}°`;

const JOINT_WORDS: Readonly<Record<string, string>> = {
  UpperLeg: 'thigh',
  LowerLeg: 'knee',
  Foot: 'ankle',
  Toes: 'toe',
  LowerArm: 'elbow',
  Hand: 'wrist',
};

/** A bone's joint as an animator would say it: `leftLowerLeg` is "the left knee". */
export function wordsFor(joint: VRMHumanBoneName): string {
  const [, side, bone] = /^(left|right)(.*)$/.exec(joint) ?? [];
  return side ? `the ${side} ${JOINT_WORDS[bone]}` : `the ${joint}`;
}
