import {
  type BufferGeometry,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  Shape,
  ShapeGeometry,
  Vector2,
  Vector3,
} from 'three';

const UP = new Vector3(0, 1, 0);

/** A flat shape that lies just above a surface. */
export class GroundMarker extends Mesh<BufferGeometry, MeshBasicMaterial> {
  constructor(geometry: BufferGeometry, color: string) {
    const material = {
      color,
      side: DoubleSide,
      transparent: true,
      depthWrite: false,
      toneMapped: false,
      fog: false,
    };
    super(geometry.rotateX(Math.PI / 2).translate(0, 0.015, 0), new MeshBasicMaterial(material));
  }

  lay(point: Vector3, normal = UP): void {
    this.position.copy(point);
    this.quaternion.setFromUnitVectors(UP, normal);
  }
}

export function ring(color: string): GroundMarker {
  return new GroundMarker(new RingGeometry(0.3, 0.36, 48), color);
}

/** Points along +Z, from just outside the body. */
export function arrow(color: string, length: number, width: number): GroundMarker {
  const half = [
    [width, 0.42],
    [width, length - 0.2],
    [width + 0.07, length - 0.2],
    [0, length],
  ];
  const outline = [
    ...half,
    ...half
      .slice(0, -1)
      .reverse()
      .map(([x, y]) => [-x, y]),
  ];
  return new GroundMarker(new ShapeGeometry(new Shape(outline.map(([x, y]) => new Vector2(x, y)))), color);
}
