// A foot in the air, between two places on the ground or in a gait.
import { MathUtils, Vector3 } from 'three';
import { boneRotations, jointPosition } from './bones.js';
import { type FootTarget, soleHeights } from './foot.js';
import { hipJoint, reachAt } from './leg-ik.js';
import type { Hips, Pose, Side } from './pose.js';
import { anglesOf } from './rotation.js';
import { tabled } from './timing.js';

/** In character space. */
export type FootKey = [seconds: number, foot: FootTarget];

/** Metres under the sole in mid-swing. */
const CLEARANCE = 0.036;
/** Seconds that a foot takes to gain or lose its clearance. */
const LIFT = 0.035;
/** Metres from hip to ankle: a swinging leg eases toward the longest once it is past the easy one. */
const EASY = reachAt(24);
const LONGEST = reachAt(10);

/** The target that a posed foot is on. */
export function footIn(pose: Pose, side: Side): FootTarget {
  const bones = boneRotations(pose);
  const foot = bones.hips.multiply(bones[`${side}UpperLeg`]).multiply(bones[`${side}LowerLeg`]);
  // This order keeps the pitch continuous when a trailing foot points past straight down.
  const [pitch, turn] = anglesOf(foot.multiply(bones[`${side}Foot`]), 'YZX');
  return { ankle: jointPosition(pose, `${side}Foot`), turn, pitch, toes: pose[`${side}Leg`].toes };
}

export function footInAir(x: number, y: number, z: number, pitch: number, toes = 0): FootTarget {
  return { ankle: new Vector3(x, y, z), turn: 4 * Math.sign(x), pitch, toes };
}

/** The foot on a path through `keys`, held clear of the ground and within the leg's reach. */
export function stepFoot(keys: FootKey[], time: number, hips: Hips, side: Side): FootTarget {
  const rows = keys.map(([at, key]: FootKey): number[] => [at, ...key.ankle, key.turn, key.pitch, key.toes]);
  const [x, y, z, turn, pitch, toes] = tabled(rows, time);
  const foot = { ankle: new Vector3(x, y, z), turn, pitch, toes };
  const free = MathUtils.clamp(Math.min(time - rows[0][0], rows[rows.length - 1][0] - time) / LIFT, 0, 1);
  const sole = soleHeights(foot);
  foot.ankle.y += Math.max(0, CLEARANCE * free * (2 - free) - Math.min(sole.heel, sole.toes));
  const leg = foot.ankle.clone().sub(hipJoint(hips, side));
  const excess = leg.length() - EASY;
  if (excess > 0) {
    const eased = (LONGEST - EASY) * Math.tanh(excess / (LONGEST - EASY));
    foot.ankle.addScaledVector(leg.normalize(), (eased - excess) * Math.min(1, 8 * free));
  }
  return foot;
}
