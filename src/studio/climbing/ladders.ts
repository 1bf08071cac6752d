import { Box3, CylinderGeometry, Group, InstancedMesh, MeshStandardMaterial, Object3D, Vector3 } from 'three';
import { type Ladder, ladderNodesIn, RUNG_STANDOFF } from '../../world/ladder.js';

/** Metres from the middle to each rail. */
const HALF_WIDTH = 0.27;
/** Metres. A sole rests on a rung of this radius. */
const RADIUS = { rung: 0.015, rail: 0.022 };
/** The most rungs that are drawn in a level. Ladders beyond those have only rails. */
const MOST_RUNGS = 100_000;

const ROD = new CylinderGeometry(1, 1, 1, 10);
const PAINT = new MeshStandardMaterial({ color: '#8c4a2f', roughness: 0.7 });
const rod = new Object3D();

/** A world's ladders, as rails and rungs. */
export class Ladders extends Group {
  /** By the place of each ladder in the world's list. One that the scenery has a model of has none. */
  private readonly meshes: (InstancedMesh | null)[];

  constructor(ladders: readonly Ladder[], scenery: Object3D | null) {
    super();
    const models = ladderNodesIn(scenery ? [scenery] : []).map((node) => new Box3().setFromObject(node));
    let spare = MOST_RUNGS;
    this.meshes = ladders.map((ladder) => {
      const middle = new Vector3(0, ladder.height / 2, 0).add(ladder.position);
      if (models.some((model) => !model.isEmpty() && model.distanceToPoint(middle) <= 2 * RUNG_STANDOFF))
        return null;
      const rungs = Math.min(spare, Math.floor(ladder.height / ladder.spacing + 1e-6));
      spare -= rungs;
      const mesh = meshOf(ladder, rungs);
      this.add(mesh);
      return mesh;
    });
  }

  /** Takes the same ladders, where they now are. */
  place(ladders: readonly Ladder[]): void {
    for (const [i, { position, yaw }] of ladders.entries()) {
      this.meshes[i]?.position.copy(position);
      this.meshes[i]?.rotation.set(0, yaw, 0);
    }
  }

  override dispose(): void {
    this.removeFromParent();
    for (const mesh of this.meshes) mesh?.dispose();
  }
}

/** The two rails, and then the rungs from the foot up. Its wall is toward +Z. */
function meshOf({ height, spacing }: Ladder, rungs: number): InstancedMesh {
  const mesh = new InstancedMesh(ROD, PAINT, 2 + rungs);
  const put = (index: number, x: number, y: number): void => {
    rod.position.set(x, y, -RUNG_STANDOFF);
    rod.updateMatrix();
    mesh.setMatrixAt(index, rod.matrix);
  };
  const length = height + RADIUS.rail;
  rod.rotation.z = 0;
  rod.scale.set(RADIUS.rail, length, RADIUS.rail);
  put(0, HALF_WIDTH, length / 2);
  put(1, -HALF_WIDTH, length / 2);
  rod.rotation.z = Math.PI / 2;
  rod.scale.set(RADIUS.rung, 2 * HALF_WIDTH, RADIUS.rung);
  for (let rung = 1; rung <= rungs; rung++) put(1 + rung, 0, rung * spacing);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}
