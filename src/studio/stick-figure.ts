import { CylinderGeometry, InstancedMesh, MeshStandardMaterial, Object3D, Vector3 } from 'three';
import type { RecordedBody } from '../analysis/track.js';

const MOST_JOINTS = 512;
const UP = new Vector3(0, 1, 0);
const limb = new Object3D();
const [from, to] = [new Vector3(), new Vector3()];

/** A recorded skeleton, just as its file has it. */
export class StickFigure extends InstancedMesh {
  constructor() {
    super(
      new CylinderGeometry(0.012, 0.03, 1, 8).translate(0, 0.5, 0),
      new MeshStandardMaterial({ color: '#f1ece2' }),
      MOST_JOINTS,
    );
    this.castShadow = true;
    this.frustumCulled = false;
  }

  pose({ parents, joints }: RecordedBody, frame: number): void {
    this.count = 0;
    for (const [joint, parent] of parents.slice(0, MOST_JOINTS).entries()) {
      if (parent < 0) continue;
      from.fromArray(joints, 3 * (frame * parents.length + parent));
      const length = to
        .fromArray(joints, 3 * (frame * parents.length + joint))
        .sub(from)
        .length();
      if (length < 1e-4) continue;
      limb.position.copy(from);
      limb.quaternion.setFromUnitVectors(UP, to.normalize());
      limb.scale.set(1, length, 1).multiply(to.set(Math.min(1, 8 * length), 1, Math.min(1, 8 * length)));
      limb.updateMatrix();
      this.setMatrixAt(this.count++, limb.matrix);
    }
    this.instanceMatrix.needsUpdate = true;
  }
}
