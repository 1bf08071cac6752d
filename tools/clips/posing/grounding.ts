// A body that is off its feet rests on whichever part of it is lowest.
import type { VRMHumanBoneName } from '@pixiv/three-vrm';
import { Vector3 } from 'three';
import { jointPosition } from './bones.js';
import type { Pose } from './pose.js';

type Part = readonly [joint: VRMHumanBoneName, radius: number, mass: number];

/** Metres of flesh round each joint, and its share of the body's mass. */
const PARTS: readonly Part[] = [
  ['hips', 0.125, 0.26],
  ['chest', 0.125, 0.18],
  ['upperChest', 0.125, 0.14],
  ['neck', 0.1, 0],
  ['head', 0.135, 0.1],
  ...(['left', 'right'] as const).flatMap((side): Part[] => [
    [`${side}LowerLeg`, 0.06, 0.09],
    [`${side}Foot`, 0.07, 0.03],
    [`${side}Toes`, 0.025, 0],
    [`${side}LowerArm`, 0.045, 0.03],
    [`${side}Hand`, 0.045, 0.01],
  ]),
];
/** Metres over which the weight passes from one part to the next. */
const SOFTNESS = 0.02;

/** Metres that the lowest part is above the ground. */
export function clearanceOf(pose: Pose): number {
  const sum = PARTS.reduce(
    (total, [joint, radius]) => total + Math.exp((radius - jointPosition(pose, joint).y) / SOFTNESS),
    0,
  );
  return -SOFTNESS * Math.log(sum / 2);
}

export function centreOfMass(pose: Pose): Vector3 {
  return PARTS.reduce(
    (sum, [joint, , mass]) => sum.addScaledVector(jointPosition(pose, joint), mass),
    new Vector3(),
  );
}
