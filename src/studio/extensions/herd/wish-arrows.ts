import { ConeGeometry, CylinderGeometry, Group, Mesh, MeshBasicMaterial, RingGeometry } from 'three';
import type { ElkWishes, Herd } from '../../../herd/herd.js';

export const WISHES: Record<keyof ElkWishes, { label: string; color: string }> = {
  own: { label: 'Its own way', color: '#ff5a4e' },
  company: { label: 'Stay with the others', color: '#ffd23f' },
  room: { label: 'Keep room', color: '#e07bff' },
  match: { label: 'Match their direction', color: '#3fd0ff' },
  avoid: { label: 'Round an obstacle', color: '#ffffff' },
};

/** Metres of arrow for each m/s, and the length of its head. */
const SCALE = 1;
const HEAD = 0.6;
const SHAFT = new CylinderGeometry(0.09, 0.09, 1, 6).translate(0, 0.5, 0).rotateX(Math.PI / 2);
const POINT = new ConeGeometry(0.28, HEAD, 8).translate(0, -HEAD / 2, 0).rotateX(Math.PI / 2);
const RING = new RingGeometry(1.3, 1.45, 32).rotateX(-Math.PI / 2);
const PAINTS = Object.values(WISHES).map(
  ({ color }) =>
    new MeshBasicMaterial({ color, depthTest: false, transparent: true, fog: false, toneMapped: false }),
);

/** One elk's wishes, as arrows from its back. */
export class WishArrows extends Group {
  private readonly arrows = PAINTS.map((paint) =>
    new Group().add(new Mesh(SHAFT, paint), new Mesh(POINT, paint)),
  );

  constructor() {
    super();
    this.add(new Mesh(RING, PAINTS.at(-1)), ...this.arrows);
    for (const arrow of this.arrows) arrow.position.y = 1.5;
    this.traverse((part) => Object.assign(part, { renderOrder: 1 }));
  }

  show(herd: Herd, index: number | null): void {
    this.visible = index !== null && index < herd.elk.count;
    if (index === null || !this.visible) return;
    this.position.set(herd.elk.x[index], herd.elk.y[index], herd.elk.z[index]);
    const wishes = herd.wishesOf(index);
    for (const [k, name] of (Object.keys(WISHES) as (keyof ElkWishes)[]).entries()) {
      const arrow = this.arrows[k];
      const [shaft, point] = arrow.children;
      const length = SCALE * Math.hypot(...wishes[name]);
      arrow.visible = length > 0.05;
      arrow.rotation.y = Math.atan2(...wishes[name]);
      shaft.scale.z = Math.max(1e-3, length - HEAD);
      point.position.z = length;
      point.scale.setScalar(Math.min(1, length / HEAD + 1e-3));
    }
  }
}
