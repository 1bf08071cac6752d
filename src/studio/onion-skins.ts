import { Bone, Group, Mesh, MeshLambertMaterial, type Object3D, Skeleton, SkinnedMesh } from 'three';

/** Still, pale copies of an avatar in the poses that it passes through. They share its geometry. */
export class OnionSkins extends Group {
  private readonly materials: MeshLambertMaterial[] = [];
  private readonly skeletons: Skeleton[] = [];

  /** Keeps the avatar as it is posed now. */
  keep(avatar: Object3D, color: string): void {
    const material = new MeshLambertMaterial({ color, transparent: true, opacity: 0.42 });
    this.materials.push(material);
    avatar.updateWorldMatrix(true, true);
    const frozen = new Map<Skeleton, Skeleton>();
    avatar.traverseVisible((part) => {
      if (!(part instanceof Mesh)) return;
      const copy =
        part instanceof SkinnedMesh
          ? new SkinnedMesh(part.geometry, material)
          : new Mesh(part.geometry, material);
      if (part instanceof SkinnedMesh && copy instanceof SkinnedMesh) {
        const skeleton = frozen.get(part.skeleton) ?? freeze(part.skeleton);
        frozen.set(part.skeleton, skeleton);
        copy.bind(skeleton, part.bindMatrix);
      } else {
        copy.matrixAutoUpdate = false;
        copy.matrix.copy(part.matrixWorld);
      }
      copy.frustumCulled = false;
      this.add(copy);
    });
    this.skeletons.push(...frozen.values());
  }

  wipe(): void {
    this.clear();
    for (const owned of [...this.materials.splice(0), ...this.skeletons.splice(0)]) owned.dispose();
  }
}

/** Its bones are in no scene, so nothing updates them. */
function freeze({ bones, boneInverses }: Skeleton): Skeleton {
  return new Skeleton(
    bones.map(({ matrixWorld }) => Object.assign(new Bone(), { matrixWorld: matrixWorld.clone() })),
    boneInverses,
  );
}
