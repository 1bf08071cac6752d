import type { VRMHumanBoneName } from '@pixiv/three-vrm';
import { MathUtils, type Vector3 } from 'three';
import { behind, sample } from './field';
import { JAW_LINE } from './figure';
import { PALM, THUMB } from './hand';
import { FINGERS, jointAt, jointIndex } from './joints';

export interface Influence {
  /** An index into the skeleton. */
  joint: number;
  /** Out of `FULL_WEIGHT`. */
  weight: number;
}

/** Weights are stored as normalised bytes. */
export const FULL_WEIGHT = 255;

type Shares = Map<VRMHumanBoneName, number>;

/** Rises smoothly from 0 to 1 as `value` crosses `middle`, over `reach` each way. */
function past(value: number, middle: number, reach: number): number {
  return MathUtils.smoothstep(value, middle - reach, middle + reach);
}

/** Hands a fraction of one bone's weight to another, so the total stays 1. */
function pass(shares: Shares, from: VRMHumanBoneName, to: VRMHumanBoneName, fraction: number): void {
  const held = shares.get(from) ?? 0;
  shares.set(from, held * (1 - fraction));
  shares.set(to, (shares.get(to) ?? 0) + held * fraction);
}

function weighTrunk(shares: Shares, point: Vector3): void {
  const { x, y, z } = point;
  pass(shares, 'hips', 'spine', past(y, 1.06, 0.08));
  pass(shares, 'spine', 'chest', past(y, 1.175, 0.08));
  pass(shares, 'chest', 'upperChest', past(y, 1.285, 0.08));
  pass(shares, 'upperChest', 'neck', past(y + 0.3 * z, 1.485, 0.035) * (1 - past(x, 0.085, 0.035)));
  pass(shares, 'neck', 'head', past(-sample(JAW_LINE, point), -0.022, 0.022));
}

const groin = behind([0.09, 0.905, 0], [-0.65, 1, 0]);

function weighLeg(shares: Shares, point: Vector3): void {
  const { x, y, z } = point;
  // The hip folds sharply in front, while the glute stretches over a long arc.
  const reach = MathUtils.lerp(0.115, 0.065, past(z, 0, 0.08));
  const thigh = past(-sample(groin, point), 0, reach);
  // Above the crotch the middle of the pelvis follows both thighs alike.
  const left = past(x, 0, MathUtils.lerp(0.004, 0.06, past(y, 0.83, 0.05)));
  pass(shares, 'hips', 'leftUpperLeg', thigh);
  pass(shares, 'leftUpperLeg', 'rightUpperLeg', 1 - left);
  const knee = MathUtils.lerp(0.04, 0.055, past(z, 0, 0.04));
  pass(shares, 'leftUpperLeg', 'leftLowerLeg', past(-y, -jointAt('leftLowerLeg')[1], knee));
  pass(shares, 'leftLowerLeg', 'leftFoot', past(0.35 * z - y, -0.094, 0.034));
  pass(shares, 'leftFoot', 'leftToes', past(z, jointAt('leftToes')[2], 0.018 + 0.45 * y));
}

function weighArm(shares: Shares, { x, y }: Vector3): void {
  // The ribs under the armpit stay behind, however far out they reach.
  const clearOfRibs = past(y + 0.9 * Math.max(x - 0.15, 0), 1.345, 0.065);
  const arm = past(x + 0.12 * (y - 1.42), 0.178, 0.06) * clearOfRibs;
  const girdle = past(x, 0.085, 0.07) * past(y, 1.35, 0.08);
  for (const bone of ['chest', 'upperChest', 'neck'] as const) pass(shares, bone, 'leftUpperArm', arm);
  pass(shares, 'upperChest', 'leftShoulder', girdle);
  pass(shares, 'leftUpperArm', 'leftLowerArm', past(x, jointAt('leftLowerArm')[0], 0.036));
  pass(shares, 'leftLowerArm', 'leftHand', past(x, jointAt('leftHand')[0] - 0.003, 0.026));
}

function weighThumb(shares: Shares, point: Vector3): void {
  const along = (bone: VRMHumanBoneName): number => sample(behind(jointAt(bone), [1, -0.1, 1]), point);
  const owned = past(sample(PALM, point) - sample(THUMB, point), 0, 0.014);
  pass(shares, 'leftHand', 'leftThumbMetacarpal', owned * past(along('leftThumbMetacarpal'), 0.002, 0.018));
  pass(shares, 'leftThumbMetacarpal', 'leftThumbProximal', past(along('leftThumbProximal'), 0, 0.011));
  pass(shares, 'leftThumbProximal', 'leftThumbDistal', past(along('leftThumbDistal'), 0, 0.009));
}

function weighFingers(shares: Shares, { x, z }: Vector3): void {
  // Neighbours share the skin of the knuckles, but nothing past the web.
  const overlap = MathUtils.lerp(0.008, 0.0005, past(x, 0.82, 0.01));
  const hand = shares.get('leftHand') ?? 0;
  let claimed = 0;
  for (const [i, finger] of FINGERS.entries()) {
    const [knuckle, , lane] = jointAt(`left${finger}Proximal`);
    const next = FINGERS[i + 1];
    const upToNext = next ? past(z, (lane + jointAt(`left${next}Proximal`)[2]) / 2, overlap) : 1;
    const share = hand * (upToNext - claimed) * past(x, knuckle, 0.015);
    claimed = upToNext;
    shares.set('leftHand', (shares.get('leftHand') ?? 0) - share);
    shares.set(`left${finger}Proximal`, share);
    const middle = `left${finger}Intermediate` as const;
    const end = `left${finger}Distal` as const;
    pass(shares, `left${finger}Proximal`, middle, past(x, jointAt(middle)[0], 0.009));
    pass(shares, middle, end, past(x, jointAt(end)[0], 0.008));
  }
}

function strongestFour(shares: Shares): Influence[] {
  const kept = [...shares]
    .map(([bone, weight]: [VRMHumanBoneName, number]): Influence => ({ joint: jointIndex(bone), weight }))
    .sort((a: Influence, b: Influence): number => b.weight - a.weight)
    .slice(0, 4);
  const total = kept.reduce((sum: number, { weight }: Influence): number => sum + weight, 0);
  for (const influence of kept) influence.weight = Math.round((FULL_WEIGHT * influence.weight) / total);
  // The rounding error must not go to one of two equal weights, or the middle of the pelvis would favour a leg.
  const [first, second, third, fourth] = kept;
  const error = FULL_WEIGHT - first.weight - second.weight - third.weight - fourth.weight;
  (first.weight === second.weight && third.weight > 0 ? third : first).weight += error;
  return kept.filter(({ weight }: Influence): boolean => weight > 0);
}

/** The bones that move a point of the left half. Weight starts at the hips, and each joint passes some on. */
export function influencesAt(point: Vector3): Influence[] {
  const shares: Shares = new Map([['hips', 1]]);
  weighTrunk(shares, point);
  weighLeg(shares, point);
  weighArm(shares, point);
  weighThumb(shares, point);
  weighFingers(shares, point);
  return strongestFour(shares);
}
