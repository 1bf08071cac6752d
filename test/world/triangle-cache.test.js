import { Box3, Mesh, PlaneGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { bakeCollisionMesh } from '../../src/world/collision-mesh.ts';
import { TriangleCache } from '../../src/world/triangle-cache.ts';
import { seeded } from '../support/random.js';

test.each([2, 40, 160])(
  'on ground of %d cells a side, it holds what a walk through every triangle finds',
  (cells) => {
    const random = seeded(cells);
    const solid = bakeCollisionMesh([new Mesh(new PlaneGeometry(30, 30, cells, cells).rotateX(-1.5))], {
      except: [],
    });
    const corner = (i) => new Vector3().fromArray(solid.positions, 3 * solid.corners[i]);
    const all = Array.from({ length: solid.corners.length / 3 }, (_, i) =>
      new Box3().setFromPoints([0, 1, 2].map((k) => corner(3 * i + k))),
    );
    const vicinity = new TriangleCache();
    const at = new Vector3();
    let found = 0;
    for (let step = 0; step < 120; step++) {
      const stride = step % 20 === 0 ? 12 : 0.4;
      at.add(new Vector3(random() - 0.5, 0, random() - 0.5).multiplyScalar(stride)).clampScalar(-14, 14);
      const reach = new Box3().setFromCenterAndSize(at, new Vector3(step === 50 ? 25 : 0.6, 2, 0.6));
      vicinity.cover(reach, solid);
      const touching = (box) => box.intersectsBox(reach);
      const held = vicinity.close
        .slice(0, vicinity.count)
        .map(({ bounds }) => bounds)
        .filter(touching);
      const expected = all.filter(touching);
      expect(held.length).toBe(expected.length);
      expect(held.every((box, i) => box.equals(expected[i]))).toBe(true);
      found += held.length;
    }
    expect(found).toBeGreaterThan(120);
  },
);
