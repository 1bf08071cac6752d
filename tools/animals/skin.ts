import { Color, Vector3 } from 'three';
import { TURN } from '../../src/math/angles.js';
import { type Anatomy, jointsOf, mirrored, type Tube } from './anatomy.js';

export interface Skin {
  positions: number[];
  colors: number[];
  /** Four for each vertex, of which two are used. */
  joints: number[];
  weights: number[];
  indices: number[];
}

const LEFT = new Vector3(1, 0, 0);

/** Lofts an animal's tubes into one mesh. It has no normals, so it is drawn in facets. */
export function skinOf(anatomy: Anatomy): Skin {
  const skin: Skin = { positions: [], colors: [], joints: [], weights: [], indices: [] };
  const names = jointsOf(anatomy).map(({ name }) => name);
  for (const tube of anatomy.tubes) {
    loft(tube, names, skin);
    if (!tube.paired) continue;
    const rings = tube.rings.map((ring) => ({
      ...ring,
      at: mirrored(ring.at),
      bones: ring.bones.replaceAll('left', 'right'),
    }));
    loft({ ...tube, rings }, names, skin);
  }
  return skin;
}

function loft({ sides, rings }: Tube, names: string[], skin: Skin): void {
  const first = skin.positions.length / 3;
  const centers = rings.map(({ at }) => new Vector3(...at));
  for (const [r, { size, bones, color, under = color }] of rings.entries()) {
    const along = centers[Math.min(r + 1, rings.length - 1)].clone().sub(centers[Math.max(r - 1, 0)]);
    // A sole lies flat.
    if (centers[r].y === 0) along.set(0, -1, 0);
    const up = along.clone().cross(LEFT).normalize();
    const left = up.clone().cross(along).normalize();
    const [bone, other = bone] = bones.split(' ').map((name) => names.indexOf(name));
    for (let k = 0; k < sides; k++) {
      const [sin, cos] = [Math.sin((TURN * k) / sides), Math.cos((TURN * k) / sides)];
      const corner = centers[r]
        .clone()
        .addScaledVector(left, size[0] * sin)
        .addScaledVector(up, size[1] * cos);
      skin.positions.push(...corner);
      skin.colors.push(...new Color(color).lerp(new Color(under), ((1 - cos) / 2) ** 2));
      skin.joints.push(bone, other === bone ? 0 : other, 0, 0);
      skin.weights.push(...(other === bone ? [1, 0] : [0.5, 0.5]), 0, 0);
      const [here, next] = [k, (k + 1) % sides].map((side) => first + r * sides + side);
      if (r > 0) skin.indices.push(here - sides, here, next, here - sides, next, next - sides);
    }
  }
  const last = first + (rings.length - 1) * sides;
  for (let k = 1; k < sides - 1; k++)
    skin.indices.push(first, first + k, first + k + 1, last, last + k + 1, last + k);
}
