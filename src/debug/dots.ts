import { InstancedMesh, Matrix4, MeshBasicMaterial, SphereGeometry, type Vector3Like } from 'three';

const matrix = new Matrix4();

/** A row of beads of one colour, written anew each frame. */
export class Dots extends InstancedMesh {
  constructor(color: string, capacity: number) {
    super(
      new SphereGeometry(1, 10, 6),
      new MeshBasicMaterial({ color, toneMapped: false, fog: false }),
      capacity,
    );
    this.frustumCulled = false;
    this.count = 0;
  }

  put({ x, y, z }: Vector3Like, radius: number, lift = 0): void {
    if (this.count === this.instanceMatrix.count) return;
    this.setMatrixAt(this.count++, matrix.makeScale(radius, radius, radius).setPosition(x, y + lift, z));
    this.instanceMatrix.needsUpdate = true;
  }
}
