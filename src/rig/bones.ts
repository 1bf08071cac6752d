import { VRMHumanBoneList, type VRMHumanBoneName, VRMHumanBoneParentMap } from '@pixiv/three-vrm';

function depthOf(bone: VRMHumanBoneName): number {
  const parent = VRMHumanBoneParentMap[bone];
  return parent ? depthOf(parent) + 1 : 0;
}

/** The bones that a pose holds, parents first. The eyes and jaw are left to the avatar's own look-at. */
export const BONES: readonly VRMHumanBoneName[] = VRMHumanBoneList.filter(
  (bone) => !/Eye|jaw/.test(bone),
).sort((a, b) => depthOf(a) - depthOf(b));

/** Each bone's parent, by index; −1 for the hips. */
export const PARENTS: readonly number[] = BONES.map((bone) =>
  BONES.indexOf(VRMHumanBoneParentMap[bone] as VRMHumanBoneName),
);

export const HIPS = BONES.indexOf('hips');
export const SPINE = BONES.indexOf('spine');

function isAbove(bone: number, base: number): boolean {
  return bone === base || (bone >= 0 && isAbove(PARENTS[bone], base));
}

/** The spine and all that it carries. */
export const UPPER_BODY: readonly number[] = BONES.map((_, bone) => bone).filter((bone) =>
  isAbove(bone, SPINE),
);

export interface LegBones {
  readonly upper: number;
  readonly lower: number;
  readonly foot: number;
  readonly toes: number;
}

/** Left, then right. */
export const LEGS: readonly LegBones[] = (['left', 'right'] as const).map((side) => ({
  upper: BONES.indexOf(`${side}UpperLeg`),
  lower: BONES.indexOf(`${side}LowerLeg`),
  foot: BONES.indexOf(`${side}Foot`),
  toes: BONES.indexOf(`${side}Toes`),
}));
