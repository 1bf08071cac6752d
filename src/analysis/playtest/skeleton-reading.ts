import type { VRMHumanBoneName } from '@pixiv/three-vrm';
import { Quaternion, Vector3 } from 'three';
import type { Avatar } from '../../rig/avatar.js';
import { BONES, boneIndex } from '../../rig/bones.js';

const turn = new Quaternion();
const rest = new Quaternion();
const scratch = new Vector3();

/** Where an avatar's joints are in the world. It reads the scene's nodes, and knows nothing of how they were posed. */
export class SkeletonReading {
  private readonly joints = BONES.map(() => new Vector3());
  private avatar!: Avatar;

  read(avatar: Avatar): this {
    this.avatar = avatar;
    avatar.object.updateWorldMatrix(true, true);
    for (const [bone, node] of avatar.rig.nodes.entries())
      if (node) this.joints[bone].setFromMatrixPosition(node.matrixWorld);
    return this;
  }

  at(joint: VRMHumanBoneName): Vector3 {
    return this.joints[boneIndex(joint)];
  }

  /** A direction of the T-pose, as a bone now carries it. */
  axisOf(bone: VRMHumanBoneName, direction: Vector3, target: Vector3): Vector3 {
    const index = boneIndex(bone);
    this.avatar.rig.nodes[index]?.matrixWorld.decompose(target, turn, scratch);
    return target
      .copy(direction)
      .applyQuaternion(turn.multiply(rest.copy(this.avatar.restPose[index].turn).invert()));
  }
}
