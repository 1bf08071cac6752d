import type { Document, Node } from '@gltf-transform/core';
import type { VRMHumanBoneName } from '@pixiv/three-vrm';

export type Point = [x: number, y: number, z: number];

export interface Joint {
  name: VRMHumanBoneName;
  parent: VRMHumanBoneName | null;
  /** Metres, in the T-pose: soles on y = 0, facing +Z, the left side toward +X. No joint is rotated. */
  position: Point;
}

const TRUNK: Joint[] = [
  { name: 'hips', parent: null, position: [0, 0.98, 0] },
  { name: 'spine', parent: 'hips', position: [0, 1.07, -0.005] },
  { name: 'chest', parent: 'spine', position: [0, 1.19, -0.01] },
  { name: 'upperChest', parent: 'chest', position: [0, 1.31, -0.02] },
  { name: 'neck', parent: 'upperChest', position: [0, 1.48, -0.025] },
  { name: 'head', parent: 'neck', position: [0, 1.575, -0.005] },
];

const LEFT: Joint[] = [
  { name: 'leftUpperLeg', parent: 'hips', position: [0.09, 0.92, 0] },
  { name: 'leftLowerLeg', parent: 'leftUpperLeg', position: [0.09, 0.5, 0] },
  { name: 'leftFoot', parent: 'leftLowerLeg', position: [0.09, 0.08, 0] },
  { name: 'leftToes', parent: 'leftFoot', position: [0.09, 0.025, 0.13] },
  { name: 'leftShoulder', parent: 'upperChest', position: [0.03, 1.43, -0.015] },
  { name: 'leftUpperArm', parent: 'leftShoulder', position: [0.18, 1.42, -0.02] },
  { name: 'leftLowerArm', parent: 'leftUpperArm', position: [0.465, 1.42, -0.02] },
  { name: 'leftHand', parent: 'leftLowerArm', position: [0.715, 1.42, -0.02] },
  { name: 'leftThumbMetacarpal', parent: 'leftHand', position: [0.738, 1.412, 0.002] },
  { name: 'leftThumbProximal', parent: 'leftThumbMetacarpal', position: [0.767, 1.408, 0.031] },
  { name: 'leftThumbDistal', parent: 'leftThumbProximal', position: [0.791, 1.406, 0.055] },
  ...finger('Index', 0.807, 0.012, 0.04, 0.025),
  ...finger('Middle', 0.81, -0.01, 0.044, 0.028),
  ...finger('Ring', 0.806, -0.031, 0.041, 0.026),
  ...finger('Little', 0.798, -0.051, 0.032, 0.02),
];

function finger(
  name: 'Index' | 'Middle' | 'Ring' | 'Little',
  knuckle: number,
  z: number,
  first: number,
  second: number,
): Joint[] {
  return [
    { name: `left${name}Proximal`, parent: 'leftHand', position: [knuckle, 1.42, z] },
    { name: `left${name}Intermediate`, parent: `left${name}Proximal`, position: [knuckle + first, 1.42, z] },
    {
      name: `left${name}Distal`,
      parent: `left${name}Intermediate`,
      position: [knuckle + first + second, 1.42, z],
    },
  ];
}

function mirrored({ name, parent, position: [x, y, z] }: Joint): Joint {
  const right = (bone: string): VRMHumanBoneName => bone.replace('left', 'right') as VRMHumanBoneName;
  return { name: right(name), parent: parent && right(parent), position: [-x, y, z] };
}

/** The mannequin's 52 joints, parents first. The model and the clips are both made on it. */
export const SKELETON: Joint[] = [...TRUNK, ...LEFT, ...LEFT.map(mirrored)];

/** Where the sole ends, in metres along Z from the ankle. */
export const SOLE = { heel: -0.06, tip: 0.2 };

/** Adds the skeleton to the document's default scene, and returns its nodes by bone name. */
export function addSkeleton(document: Document): Map<VRMHumanBoneName, Node> {
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const nodes = new Map<VRMHumanBoneName, Node>();
  for (const { name, parent, position } of SKELETON) {
    const origin = SKELETON.find((joint) => joint.name === parent)?.position ?? [0, 0, 0];
    const node = document.createNode(name).setTranslation(position.map((v, i) => v - origin[i]) as Point);
    ((parent && nodes.get(parent)) || scene).addChild(node);
    nodes.set(name, node);
  }
  return nodes;
}
