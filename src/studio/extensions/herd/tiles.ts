import { BufferGeometry, type Color, Float32BufferAttribute, Group, type Material, Mesh } from 'three';

/** Triangles that each have one colour. */
export class FlatTriangles {
  private readonly positions: number[] = [];
  private readonly colors: number[] = [];

  add(color: Color, ...corners: (readonly number[])[]): void {
    for (const corner of corners) {
      this.positions.push(...corner);
      this.colors.push(color.r, color.g, color.b);
    }
  }

  toMesh(material: Material): Mesh {
    const geometry = new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(this.positions, 3))
      .setAttribute('color', new Float32BufferAttribute(this.colors, 3));
    geometry.computeVertexNormals();
    return new Mesh(geometry, material);
  }
}

/** Squares of scenery that are made as they come near, and freed once they are left behind. */
export class Tiles extends Group {
  private readonly made = new Map<string, Mesh>();

  /** `size` is a tile's side in metres, and `reach` how many are kept to each side of a point. */
  constructor(
    private readonly size: number,
    private readonly reach: number,
    private readonly build: (x: number, z: number, size: number) => Mesh,
  ) {
    super();
  }

  surround(points: readonly { x: number; z: number }[]): void {
    const { size, reach, made } = this;
    const wanted = new Set<string>();
    for (const point of points) {
      const [column, row] = [Math.floor(point.x / size), Math.floor(point.z / size)];
      for (let c = column - reach; c <= column + reach; c++) {
        for (let r = row - reach; r <= row + reach; r++) {
          const key = `${c} ${r}`;
          wanted.add(key);
          if (made.has(key)) continue;
          const tile = this.build(c * size, r * size, size);
          made.set(key, tile);
          this.add(tile);
        }
      }
    }
    for (const [key, tile] of made) {
      if (wanted.has(key)) continue;
      tile.removeFromParent().geometry.dispose();
      made.delete(key);
    }
  }
}
