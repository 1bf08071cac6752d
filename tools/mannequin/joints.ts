import type { VRMHumanBoneName } from '@pixiv/three-vrm';
import { type Joint, type Point, SKELETON } from '../skeleton';

export const FINGERS = ['Index', 'Middle', 'Ring', 'Little'] as const;
export type Finger = (typeof FINGERS)[number];

export function jointIndex(name: VRMHumanBoneName): number {
  return SKELETON.findIndex((joint: Joint): boolean => joint.name === name);
}

export function jointAt(name: VRMHumanBoneName): Point {
  return SKELETON[jointIndex(name)].position;
}

/** The index of the same joint on the other side. A trunk joint is its own opposite. */
export function oppositeJoint(index: number): number {
  const { name } = SKELETON[index];
  const opposite = name.startsWith('left') ? name.replace('left', 'right') : name.replace('right', 'left');
  return jointIndex(opposite as VRMHumanBoneName);
}
