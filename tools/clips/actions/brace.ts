import { Vector3 } from 'three';
import type { Clip } from '../clip.js';
import { placeHand } from '../posing/arm-ik.js';
import { boneRotations, jointPosition } from '../posing/bones.js';
import { type Arm, edit, type Pose, type Side, sign } from '../posing/pose.js';
import { STAND } from './stand.js';

/** Metres ahead of the origin. The wall is at 0.3, and the palm and thumb fill the gap. */
const WRISTS = 0.257;

const RECOIL = edit(STAND, {
  spine: { bend: -11, turn: 4 },
  head: { bend: -2, turn: 24, tilt: -4 },
  arms: { grip: 0.02, shrug: 4 },
});

function palmOnWall(pose: Pose, side: Side, height: number): Partial<Arm> {
  const { hips, spine, chest, upperChest } = boneRotations(pose);
  const toChest = hips.multiply(spine).multiply(chest).multiply(upperChest).invert();
  const own = new Vector3(sign(side), 1, 1);
  const local = (x: number, y: number, z: number): Vector3 =>
    new Vector3(x, y, z).multiply(own).applyQuaternion(toChest).multiply(own);
  const shoulder = jointPosition(pose, `${side}UpperArm`).multiply(own);
  const reach = local(0.21 - shoulder.x, height - shoulder.y, WRISTS - shoulder.z);
  return placeHand(reach, local(0.75, -1, 0), local(0, 0, 1), local(-0.25, 1, 0.03));
}

/** The pose with both palms on the wall, at these heights in metres. */
export function withPalmsOnWall(from: Pose, left: number, right: number): Pose {
  let pose = from;
  // The collarbones follow the arms and move the shoulders, so the aim takes a few rounds to settle.
  for (let round = 0; round < 5; round++)
    pose = edit(pose, {
      leftArm: palmOnWall(pose, 'left', left),
      rightArm: palmOnWall(pose, 'right', right),
    });
  return pose;
}

export const BRACE: Clip = { name: 'brace', duration: 0, motion: () => withPalmsOnWall(RECOIL, 1.34, 1.37) };
