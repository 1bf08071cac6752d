import { type Object3D, type SkinnedMesh, Vector3 } from 'three';

/** The lowest point of the skin that these bones move, in world space. Null if they move none. */
export function lowestSkinOf(root: Object3D, bones: readonly Object3D[]): number | null {
  const moved = new Set<Object3D>();
  for (const bone of bones) bone.traverse((child) => moved.add(child));
  const vertex = new Vector3();
  let lowest = Infinity;
  root.traverse((object) => {
    const mesh = object as SkinnedMesh;
    if (!mesh.isMesh) return;
    const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
    for (let i = 0; i < position.count; i++) {
      let weight = moved.has(mesh) ? 1 : 0;
      for (let k = 0; mesh.isSkinnedMesh && k < 4; k++) {
        if (moved.has(mesh.skeleton.bones[skinIndex.getComponent(i, k)]))
          weight += skinWeight.getComponent(i, k);
      }
      if (weight > 0.3)
        lowest = Math.min(lowest, mesh.getVertexPosition(i, vertex).applyMatrix4(mesh.matrixWorld).y);
    }
  });
  return lowest < Infinity ? lowest : null;
}
