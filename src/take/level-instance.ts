import { Box3, BoxGeometry, Group, Mesh, type Object3D, Vector3 } from 'three';
import { DEGREE } from '../math/angles.js';
import { MeshWorld } from '../world/mesh-world.js';
import { Landscape } from '../world/terrain.js';
import { TerrainWorld } from '../world/terrain-world.js';
import type { Level, MovingBox } from './level-data.js';

const UNIT_BOX = new BoxGeometry();
const UP = new Vector3(0, 1, 0);
const way = new Vector3();

/** Puts a unit cube where a level's box is at some time. */
export function placeBox(cube: Object3D, box: MovingBox, time = 0): Object3D {
  const { center, size, rotation = [0, 0, 0], travel = [0, 0, 0], period = 8, spin = 0 } = box;
  const out = 1 - Math.abs(1 - 2 * ((time / period) % 1));
  cube.position.fromArray(center).addScaledVector(way.fromArray(travel), out);
  cube.scale.fromArray(size);
  if (box.climbable === false) cube.userData.climbable = false;
  cube.rotation.set(rotation[0] * DEGREE, rotation[1] * DEGREE, rotation[2] * DEGREE);
  return cube.rotateOnWorldAxis(UP, spin * DEGREE * time);
}

/** A level as a world, whose platforms are where the take's time puts them. */
export class LevelInstance {
  readonly world: MeshWorld;
  readonly landscape: Landscape | null;
  private readonly platforms: Object3D[];
  private time = 0;

  /** `scenery` is a user's own meshes, which are solid too. */
  constructor(
    readonly level: Required<Level>,
    ...scenery: Object3D[]
  ) {
    const fixed = new Group();
    for (const box of level.boxes) fixed.add(placeBox(new Mesh(UNIT_BOX), box));
    this.landscape = level.terrain ? new Landscape(level.terrain) : null;
    this.world = this.landscape
      ? new TerrainWorld(this.landscape, fixed, ...scenery)
      : new MeshWorld(fixed, ...scenery);
    for (const { center, size } of level.water) {
      this.world.addWater(
        new Box3().setFromCenterAndSize(new Vector3().fromArray(center), new Vector3().fromArray(size)),
      );
    }
    this.platforms = level.platforms.map((box) => placeBox(new Mesh(UNIT_BOX), box));
    for (const platform of this.platforms) this.world.addPlatform(platform);
    for (const { yaw = 0, platform = -1, ...ladder } of level.ladders)
      this.world.addLadder({ ...ladder, yaw: yaw * DEGREE }, this.platforms[platform]);
  }

  moveTo(time: number): void {
    for (const [i, platform] of this.platforms.entries()) placeBox(platform, this.level.platforms[i], time);
    this.world.update(Math.max(0, time - this.time));
    this.time = time;
  }
}
