import type { Box3, Object3D } from 'three';
import { checkStep } from '../settings/arguments.js';
import { InputError } from '../settings/input-error.js';
import { type Contents, MeshCollider } from './mesh-collider.js';
import { Platform } from './platform.js';
import { bakeSolid } from './solid.js';
import type { Collider, Terrain, World } from './world.js';

/** A level made of three.js meshes. They are copied as they stand, so call `rebuild` after changing them. */
export class MeshWorld implements World {
  private readonly roots: Object3D[];
  private readonly contents: Contents = { solid: null, platforms: [], water: [] };
  private changes = 0;

  /** Takes every mesh in and under these objects, visible or not. */
  constructor(...roots: Object3D[]) {
    if (!roots.every((root) => root?.isObject3D))
      throw new InputError('MeshWorld: expected three.js objects');
    this.roots = roots;
    this.rebuild();
  }

  get revision(): number {
    return this.changes;
  }

  /** @internal */
  get terrain(): Terrain {
    return this.contents;
  }

  /** Reads the fixed meshes again. */
  rebuild(): void {
    const moving = this.contents.platforms.flatMap((platform) => platform?.object ?? []);
    this.contents.solid = bakeSolid(this.roots, undefined, moving);
    this.changes++;
  }

  /** Adds a body of water, whose surface is the top of the box. */
  addWater(volume: Box3): void {
    this.contents.water.push(volume.clone());
    this.changes++;
  }

  /** Makes an object a platform, which may move any way and turn about the vertical. See `update`. */
  addPlatform(object: Object3D): void {
    this.contents.platforms.push(new Platform(object));
    let wasFixed = this.roots.includes(object);
    object.traverseAncestors((ancestor) => {
      wasFixed ||= this.roots.includes(ancestor);
    });
    if (wasFixed) this.rebuild();
    this.changes++;
  }

  removePlatform(object: Object3D): void {
    const { platforms } = this.contents;
    for (const [i, platform] of platforms.entries()) if (platform?.object === object) platforms[i] = null;
    this.changes++;
  }

  /** Call once a frame, after moving the platforms and before updating the characters. */
  update(dt: number): void {
    checkStep(dt);
    for (const platform of this.contents.platforms) if (platform?.follow(dt)) this.changes++;
  }

  /** @internal */
  createCollider(): Collider {
    return new MeshCollider(this.contents);
  }
}
