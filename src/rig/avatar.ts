import { type VRM, type VRMHumanBoneName, VRMLoaderPlugin, VRMUtils } from '@pixiv/three-vrm';
import { Group, type Object3D } from 'three';
import { InputError } from '../settings/input-error.js';
import { BONES, LEGS } from './bones.js';
import { parseGlb } from './gltf.js';
import { Rig } from './rig.js';
import { lowestSkinOf } from './sole.js';
import { type LoadOptions, load, type Source } from './source.js';

/** A VRM, measured and ready to be posed. It belongs to one character at a time. */
export class Avatar {
  /** Holds the VRM's scene, which stands on this object's origin and faces its +Z. */
  readonly object: Object3D = new Group();
  /** @internal */
  readonly rig: Rig;

  /** To resize the avatar, scale `vrm.scene` first. Its position and rotation are taken over. */
  constructor(readonly vrm: VRM) {
    const { scene, humanoid } = vrm;
    // Poses go straight onto the raw bones, which three-vrm would overwrite from its normalised ones.
    humanoid.autoUpdateHumanBones = false;
    humanoid.resetRawPose();
    scene.position.set(0, 0, 0);
    scene.rotation.set(0, 0, 0);
    VRMUtils.rotateVRM0(vrm);
    this.object.add(scene).updateMatrixWorld(true);

    const nodes = BONES.map((bone) => humanoid.getRawBoneNode(bone));
    scene.position.y = -(
      lowestSkinOf(
        scene,
        LEGS.map(({ foot }) => nodes[foot] as Object3D),
      ) ?? 0
    );
    this.object.updateMatrixWorld(true);
    this.rig = new Rig(nodes);
    // A skinned mesh's bounds are those of its rest pose.
    scene.traverse((object) => {
      object.frustumCulled = false;
    });
  }

  /** The node of a humanoid bone, to read or to hang things on. Null if the avatar lacks it. */
  bone(name: VRMHumanBoneName): Object3D | null {
    return this.vrm.humanoid.getRawBoneNode(name);
  }

  /** Frees its geometry, materials and textures. */
  dispose(): void {
    this.object.removeFromParent();
    VRMUtils.deepDispose(this.vrm.scene);
  }
}

/** Loads a VRM 0.x or 1.0. Without a source it loads Forestep's mannequin. */
export function loadAvatar(
  source: Source = new URL('../../models/mannequin.vrm', import.meta.url),
  options: LoadOptions = {},
): Promise<Avatar> {
  return load(source, options, async (bytes) => {
    const gltf = await parseGlb(bytes, 'VRM', (parser) => new VRMLoaderPlugin(parser));
    if (!gltf.userData.vrm) throw new InputError('a glTF file without a VRM humanoid; export it as VRM');
    return new Avatar(gltf.userData.vrm);
  });
}
