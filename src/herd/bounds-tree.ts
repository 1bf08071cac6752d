/** A rectangle on the ground, in metres. */
export class Area {
  minX = 0.5;
  minZ = 0.5;
  maxX = 0.5;
  maxZ = 0.5;
}

/** Finds which of many fixed rectangles meet an area, whatever their sizes, without allocating. */
export class BoundsTree {
  /** The bounds of each node, in depth-first order. */
  private readonly bounds: Float64Array;
  /** Each node's item, or −1. */
  private readonly items: Int32Array;
  /** The node that follows each one's subtree. */
  private readonly skips: Int32Array;
  private size = 0;

  constructor(areas: readonly Area[]) {
    this.bounds = new Float64Array(8 * areas.length);
    this.items = new Int32Array(2 * areas.length);
    this.skips = new Int32Array(2 * areas.length);
    if (areas.length > 0) this.build(areas, [...areas.keys()]);
  }

  /** Writes the numbers of the rectangles found, and returns how many there are. */
  find(area: Area, found: Int32Array): number {
    const { bounds, items, skips } = this;
    let count = 0;
    for (let node = 0; node < this.size; ) {
      const at = 4 * node;
      const meets =
        bounds[at] <= area.maxX &&
        bounds[at + 1] <= area.maxZ &&
        bounds[at + 2] >= area.minX &&
        bounds[at + 3] >= area.minZ;
      if (meets && items[node] >= 0) found[count++] = items[node];
      node = meets ? node + 1 : skips[node];
    }
    return count;
  }

  private build(areas: readonly Area[], members: number[]): void {
    const node = this.size++;
    let { minX, minZ, maxX, maxZ } = areas[members[0]];
    for (const i of members) {
      minX = Math.min(minX, areas[i].minX);
      minZ = Math.min(minZ, areas[i].minZ);
      maxX = Math.max(maxX, areas[i].maxX);
      maxZ = Math.max(maxZ, areas[i].maxZ);
    }
    this.bounds.set([minX, minZ, maxX, maxZ], 4 * node);
    this.items[node] = members.length > 1 ? -1 : members[0];
    if (members.length > 1) {
      // By the spread of the middles: one huge floor would make every node's own bounds square.
      const spread = (middle: (area: Area) => number): number =>
        members.reduce((sum, i) => sum + Math.abs(middle(areas[i]) - middle(areas[members[0]])), 0);
      const middle = spread(middleX) > spread(middleZ) ? middleX : middleZ;
      members.sort((a, b) => middle(areas[a]) - middle(areas[b]));
      this.build(areas, members.slice(0, members.length >> 1));
      this.build(areas, members.slice(members.length >> 1));
    }
    this.skips[node] = this.size;
  }
}

const middleX = (area: Area): number => area.minX + area.maxX;
const middleZ = (area: Area): number => area.minZ + area.maxZ;
