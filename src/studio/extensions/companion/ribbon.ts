import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, type Vector3 } from 'three';

/** Cross-sections in a rounded end, and in the longest band. */
const CAP = 6;
const SECTIONS = 128 + 2 * CAP;

/** A band along the ground with rounded ends: the footprint of a capsule that is carried along some points. */
export class Ribbon extends Mesh<BufferGeometry, MeshBasicMaterial> {
  private readonly corners = new BufferAttribute(new Float32Array(6 * SECTIONS), 3);

  constructor(color: string, opacity: number) {
    const material = {
      color,
      opacity,
      side: DoubleSide,
      transparent: true,
      depthWrite: false,
      toneMapped: false,
    };
    super(new BufferGeometry(), new MeshBasicMaterial(material));
    const quads = Array.from({ length: SECTIONS - 1 }, (_, i) =>
      [0, 1, 2, 1, 3, 2].map((corner) => 2 * i + corner),
    );
    this.geometry.setAttribute('position', this.corners).setIndex(quads.flat());
    this.frustumCulled = false;
  }

  draw(all: readonly Vector3[], radius: number): void {
    const points: Vector3[] = [];
    for (const point of all) if ((points.at(-1)?.distanceTo(point) ?? 1) > 0.005) points.push(point);
    this.visible = points.length > 1;
    let count = 0;
    for (const [i, { x, y, z }] of this.visible ? points.entries() : []) {
      const [before, after] = [points[Math.max(0, i - 1)], points[Math.min(points.length - 1, i + 1)]];
      const yaw = Math.atan2(after.x - before.x, after.z - before.z);
      for (let step = i === 0 ? -CAP : 0; step <= (i === points.length - 1 ? CAP : 0); step++) {
        const round = (step / CAP) * (Math.PI / 2);
        for (const side of [yaw + Math.PI / 2 - round, yaw - Math.PI / 2 + round])
          this.corners.setXYZ(count++, x + radius * Math.sin(side), y + 0.012, z + radius * Math.cos(side));
      }
    }
    this.corners.needsUpdate = true;
    this.geometry.setDrawRange(0, Math.max(0, 3 * count - 6));
  }
}
