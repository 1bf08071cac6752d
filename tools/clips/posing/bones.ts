import type { VRMHumanBoneName } from '@pixiv/three-vrm';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { type Joint, SKELETON } from '../../skeleton.js';
import type { Arm, Leg, Pose } from './pose.js';
import { onSide, orient, rotation, share } from './rotation.js';

/** Every bone's rotation relative to its parent. */
export type Rotations = Record<VRMHumanBoneName, Quaternion>;

/** Degrees at the knuckle, middle and last joint in a fist. The outer fingers close first. */
const FINGERS = {
  Index: { fist: [68, 88, 50], lead: 0.85, fan: 2 },
  Middle: { fist: [76, 92, 52], lead: 1, fan: 0 },
  Ring: { fist: [80, 94, 52], lead: 1.15, fan: -1 },
  Little: { fist: [84, 92, 52], lead: 1.35, fan: -2 },
};

function handBones(grip: number): Record<string, Quaternion> {
  const thumbHinge = new Vector3(1, 0, -1).normalize();
  const thumbCurl = (degrees: number): Quaternion =>
    new Quaternion().setFromAxisAngle(thumbHinge, MathUtils.degToRad(degrees));
  const bones: Record<string, Quaternion> = {
    ThumbMetacarpal: rotation(14 + 26 * grip, 22 - 4 * grip, 0),
    ThumbProximal: rotation(0, 6 + 16 * grip, 0).multiply(thumbCurl(18 * grip)),
    ThumbDistal: rotation(0, 30 * grip, 0).multiply(thumbCurl(20 * grip)),
  };
  for (const [finger, { fist, lead, fan }] of Object.entries(FINGERS)) {
    const curl = Math.max(grip, 0) ** (1 / lead);
    bones[`${finger}Proximal`] = rotation(0, fan * (1 - grip), -fist[0] * curl);
    bones[`${finger}Intermediate`] = rotation(0, 0, -fist[1] * curl);
    bones[`${finger}Distal`] = rotation(0, 0, -fist[2] * curl);
  }
  return bones;
}

function armBones(arm: Arm): Record<string, Quaternion> {
  const upperArm = rotation(-arm.swing, -arm.inward, arm.out).multiply(rotation(0, 0, -90));
  const along = new Vector3(1, 0, 0).applyQuaternion(upperArm);
  const raised = (along.y + 1) / 2;
  const collarbone = rotation(0, -11 * along.z, arm.shrug - 4 + 26 * raised ** 1.5);
  return {
    Shoulder: collarbone,
    UpperArm: collarbone.clone().invert().multiply(upperArm),
    // Avatars have no twist bones, so the elbow and the wrist each take half of the forearm's turn.
    LowerArm: rotation(arm.pronate / 2, -arm.elbow, 0, 'YXZ'),
    Hand: rotation(arm.pronate / 2, -arm.cock, -arm.wrist),
    ...handBones(arm.grip),
  };
}

function legBones(leg: Leg): Record<string, Quaternion> {
  return {
    UpperLeg: rotation(-leg.flex, leg.turnout, leg.out),
    LowerLeg: rotation(leg.knee, 0, 0),
    Foot: rotation(leg.point, leg.splay, leg.evert),
    Toes: rotation(-leg.toes, 0, 0),
  };
}

export function boneRotations(pose: Pose): Rotations {
  const hips = orient(pose.hips);
  const spine = orient(pose.spine);
  const levelled = share(hips.clone().multiply(spine).invert(), pose.head.steady);
  const head = levelled.multiply(orient(pose.head));
  const bones: Record<string, Quaternion> = {
    hips,
    spine: share(spine, 0.38),
    chest: share(spine, 0.34),
    upperChest: share(spine, 0.28),
    neck: share(head, 0.45),
    head: share(head, 0.55),
  };
  for (const side of ['left', 'right'] as const) {
    const limbs = { ...armBones(pose[`${side}Arm`]), ...legBones(pose[`${side}Leg`]) };
    for (const [name, q] of Object.entries(limbs)) bones[side + name] = onSide(side, q);
  }
  return bones as Rotations;
}

function joint(name: VRMHumanBoneName): Joint {
  return SKELETON.find((candidate) => candidate.name === name) as Joint;
}

/** Where a joint is in the T-pose. */
export function restPosition(name: VRMHumanBoneName): Vector3 {
  return new Vector3(...joint(name).position);
}

/** Where a joint is in a pose, in character space. */
export function jointPosition(pose: Pose, name: VRMHumanBoneName): Vector3 {
  const rotations = boneRotations(pose);
  const position = new Vector3();
  for (let child = joint(name); child.parent; child = joint(child.parent)) {
    position.add(restPosition(child.name)).sub(restPosition(child.parent));
    position.applyQuaternion(rotations[child.parent]);
  }
  return position.add(pose.hips);
}
