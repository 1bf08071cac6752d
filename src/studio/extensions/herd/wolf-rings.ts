import { type Camera, Group, Mesh, MeshBasicMaterial, RingGeometry } from 'three';
import type { Herd } from '../../../herd/herd.js';

/** A ring's radius as a share of its distance from the camera, so that it keeps its size on the screen. */
const SIZE = 0.02;
/** Metres of the camera's height above a wolf from which it has a ring. */
const HIGH = 25;
const RING = new RingGeometry(0.72, 1, 24).rotateX(-Math.PI / 2);
const PAINT = new MeshBasicMaterial({
  color: '#ff4d3d',
  depthTest: false,
  transparent: true,
  fog: false,
  toneMapped: false,
});

class Ring extends Mesh {
  override frustumCulled = false;

  override onBeforeRender(_: unknown, __: unknown, { position }: Camera): void {
    this.scale.setScalar(position.y - this.position.y > HIGH ? SIZE * position.distanceTo(this.position) : 0);
    this.updateMatrixWorld();
  }
}

/** Rings the wolves, which from high up are specks. */
export class WolfRings extends Group {
  show({ wolves: { count, x, y, z } }: Herd): void {
    while (this.children.length < count) this.add(new Ring(RING, PAINT));
    for (const [i, ring] of this.children.entries()) {
      ring.visible = i < count;
      if (ring.visible) ring.position.set(x[i], y[i], z[i]);
    }
  }
}
