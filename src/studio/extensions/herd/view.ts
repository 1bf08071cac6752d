import type { Color, Material, Mesh, MeshStandardMaterial, Ray } from 'three';
import type { HerdModels } from '../../../herd/animal-model.js';
import { HerdView } from '../../../herd/herd-view.js';
import type { Playback } from '../../../take/playback.js';
import type { SideScene, View } from '../../extension.js';
import { Meadow } from './meadow.js';
import { focusOnHerd, herdOf } from './participant.js';
import { WishArrows } from './wish-arrows.js';
import { WolfRings } from './wolf-rings.js';

/** What the extension's parts share. */
export interface Shared {
  /** Null until they have loaded. */
  models: HerdModels | null;
  /** The elk whose wishes are shown. */
  picked: number | null;
}

/** A ghost is drawn with a material that can't pose an elk, so the elk's own takes on its look instead. */
function haunt(mesh: Mesh): void {
  const coat = Object.assign(mesh.material as MeshStandardMaterial, {
    allowOverride: false,
    transparent: true,
  });
  mesh.onBeforeRender = (_, { overrideMaterial }): void => {
    const ghost = overrideMaterial as (Material & { color: Color }) | null;
    coat.colorWrite = ghost?.colorWrite ?? true;
    coat.opacity = ghost?.opacity ?? 1;
    coat.color.setScalar(ghost ? 0.3 : 1);
    if (ghost) coat.emissive.copy(ghost.color).multiplyScalar(0.7);
    else coat.emissive.setScalar(0);
  };
}

/** One side's meadow, animals and arrows. */
export class HerdScene implements View {
  private meadow?: Meadow;
  private animals?: HerdView;
  private readonly arrows = new WishArrows();
  private readonly rings = new WolfRings();

  constructor(
    private readonly side: SideScene,
    private readonly shared: Shared,
  ) {}

  update(playback: Playback): void {
    const { side, shared } = this;
    const { landscape } = playback.levelInstance;
    if (landscape) {
      if (!this.meadow) {
        this.meadow = new Meadow(landscape);
        side.scenery.add(this.meadow);
      }
      const { position } = playback.subject.signals;
      const middle = position.clone();
      focusOnHerd(playback, middle);
      this.meadow.surround([position, middle]);
    }
    const herd = herdOf(playback);
    if (!herd || !shared.models) return;
    if (!this.animals) {
      this.animals = new HerdView(herd, shared.models);
      if (side.name === 'B') for (const mesh of this.animals.children) haunt(mesh as Mesh);
      side.actors.add(this.animals);
      side.scenery.add(this.arrows, this.rings);
    }
    this.animals.update(herd);
    this.rings.show(herd);
    this.arrows.show(herd, shared.picked);
  }

  pick(ray: Ray): number | null {
    return this.animals?.pick(ray) ?? null;
  }

  dispose(): void {
    this.meadow?.surround([]);
    this.animals?.dispose();
  }
}
