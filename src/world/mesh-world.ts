import type { Object3D } from 'three';
import { bakeSolid, type Solid } from './solid.js';
import { SolidCollider } from './solid-collider.js';
import type { Collider, World } from './world.js';

/** A level made of three.js meshes. They are copied as they stand, so call `rebuild` after changing them. */
export class MeshWorld implements World {
  private readonly roots: Object3D[];
  private readonly level: { solid: Solid | null };
  private builds = 0;

  /** Takes every mesh in and under these objects, visible or not. */
  constructor(...roots: Object3D[]) {
    this.roots = roots;
    this.level = { solid: bakeSolid(roots) };
  }

  get revision(): number {
    return this.builds;
  }

  /** Reads the meshes again. */
  rebuild(): void {
    this.level.solid = bakeSolid(this.roots);
    this.builds++;
  }

  createCollider(): Collider {
    return new SolidCollider(this.level);
  }
}
