import { Color, DoubleSide, Group, type Mesh, MeshLambertMaterial } from 'three';
import { TURN } from '../../../math/angles.js';
import {
  CELL,
  GroundPoint,
  type Landscape,
  outlineProp,
  PLOT,
  PROP_TRIANGLES,
  Prop,
  SIDES,
} from '../../../world/terrain.js';
import { HASHES, hash } from '../../../world/terrain-noise.js';
import { FlatTriangles, Tiles } from './tiles.js';

const LAND = new MeshLambertMaterial({ vertexColors: true });
const BLADES = new MeshLambertMaterial({ vertexColors: true, side: DoubleSide, emissive: '#2c3818' });
const [LUSH, DRY, BARK, NEEDLES, STONE, FLOWER] = [
  '#6c9150',
  '#a9ae68',
  '#5d4634',
  '#39603f',
  '#8f9296',
  '#e9e2b8',
].map((color) => new Color(color));
/** Metres above the ground at which a tree's boughs begin: over the antlers, and over the camera. */
const BOUGHS = 3.4;
/** Tufts of grass to a square metre. They give the eye something to judge speed by. */
const TUFTS = 0.45;

const chance = (a: number, b: number, c: number): number => hash(a, b, c) / HASHES;
const shaded = (color: Color, by: number): Color => color.clone().multiplyScalar(by);

/** Hollows are lush, and tops dry. */
function grassAt(x: number, y: number, z: number): Color {
  const dryness = 0.4 + y / 16 + 0.18 * Math.sin(x / 17 + 2 * Math.sin(z / 23));
  return LUSH.clone().lerp(DRY, Math.max(0, Math.min(1, dryness)));
}

function addGround(facets: FlatTriangles, landscape: Landscape, column: number, row: number): void {
  const height = new Float64Array(1);
  const [first, alongX, opposite, alongZ] = [0, 1, 2, 3].map((k) => {
    const [c, r] = [column + Number(k === 1 || k === 2), row + (k >> 1)];
    landscape.corner(c, r, height, 0);
    return [c * CELL, height[0], r * CELL];
  });
  const grass = grassAt(first[0], first[1], first[2]);
  facets.add(shaded(grass, 0.96 + 0.08 * chance(column, row, 0)), first, opposite, alongX);
  facets.add(shaded(grass, 0.96 + 0.08 * chance(column, row, 1)), first, alongZ, opposite);
}

/** A trunk or a rock is drawn from the very triangles that the player collides with. */
function addProp(facets: FlatTriangles, prop: Prop): void {
  const outline = new Float64Array(6 * SIDES);
  outlineProp(prop, outline);
  const corners = PROP_TRIANGLES.map((k) => [...outline.subarray(3 * k, 3 * k + 3)]);
  facets.add(shaded(prop.tree ? BARK : STONE, 0.85 + prop.yaw / 20), ...corners);
  if (!prop.tree) return;
  const tall = prop.height + 1.5 - BOUGHS;
  const needles = shaded(NEEDLES, 0.75 + prop.yaw / 12);
  for (let tier = 0; tier < 4; tier++) {
    const y = prop.y + BOUGHS + 0.2 * tall * tier;
    const radius = (1 + 0.16 * prop.height) * (1 - 0.2 * tier);
    const rim = (k: number): number[] => {
      const angle = prop.yaw + tier + (TURN * k) / SIDES;
      return [prop.x + radius * Math.sin(angle), y, prop.z + radius * Math.cos(angle)];
    };
    for (let k = 0; k < SIDES; k++) {
      facets.add(needles, rim(k), rim(k + 1), [prop.x, y + 0.4 * tall, prop.z]);
      facets.add(shaded(needles, 0.7), rim(k + 1), rim(k), [prop.x, y + 0.3, prop.z]);
    }
  }
}

function landTile(landscape: Landscape, x: number, z: number, size: number): Mesh {
  const facets = new FlatTriangles();
  const prop = new Prop();
  const inside = (from: number): boolean => from >= -landscape.half && from < landscape.half;
  for (let cellX = x; cellX < x + size; cellX += CELL) {
    for (let cellZ = z; cellZ < z + size; cellZ += CELL) {
      if (!inside(cellX) || !inside(cellZ)) continue;
      addGround(facets, landscape, cellX / CELL, cellZ / CELL);
      if (cellX % PLOT || cellZ % PLOT || !landscape.findProp(cellX / PLOT, cellZ / PLOT, prop)) continue;
      landscape.measure(prop);
      addProp(facets, prop);
    }
  }
  return Object.assign(facets.toMesh(LAND), { castShadow: true, receiveShadow: true });
}

function grassTile(landscape: Landscape, x: number, z: number, size: number): Mesh {
  const facets = new FlatTriangles();
  const spot = new GroundPoint();
  for (let k = 0; k < TUFTS * size * size; k++) {
    spot.x = x + size * chance(x, z, 3 * k);
    spot.z = z + size * chance(x, z, 3 * k + 1);
    if (Math.max(Math.abs(spot.x), Math.abs(spot.z)) > landscape.half) continue;
    landscape.measure(spot);
    const kind = chance(x, z, 3 * k + 2);
    const color = kind < 0.06 ? FLOWER : shaded(grassAt(spot.x, spot.y, spot.z), 0.8 + 0.5 * kind);
    for (let blade = 0; blade < 3; blade++) {
      const [dx, dz] = [Math.sin(k + 2.1 * blade), Math.cos(k + 2.1 * blade)];
      const at = (out: number, across: number, up: number): number[] => [
        spot.x + out * dx + across * dz,
        spot.y + up,
        spot.z + out * dz - across * dx,
      ];
      facets.add(color, at(0.02, -0.025, -0.02), at(0.02, 0.025, -0.02), at(0.1, 0, 0.14 + 0.16 * kind));
    }
  }
  return facets.toMesh(BLADES);
}

/** A landscape, drawn only round the places that are looked at. */
export class Meadow extends Group {
  private readonly covers: Tiles[];

  constructor(landscape: Landscape) {
    super();
    this.covers = [
      new Tiles(96, 3, (x, z, size) => landTile(landscape, x, z, size)),
      new Tiles(24, 2, (x, z, size) => grassTile(landscape, x, z, size)),
    ];
    this.add(...this.covers);
  }

  surround(points: readonly { x: number; z: number }[]): void {
    for (const cover of this.covers) cover.surround(points);
  }
}
