import { readFile } from 'node:fs/promises';
import { validateBytes } from 'gltf-validator';
import { DataUtils, Matrix4, Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { AnimalBodies } from '../../src/herd/bodies.ts';
import { FRAMES, GAITS } from '../../src/herd/gaits.ts';
import { Herd, HerdView, loadHerdModels } from '../../src/herd/index.ts';
import { STOOPS } from '../../src/herd/pose-table.ts';
import { HerdTerrain } from '../../src/herd/terrain.ts';
import { ELK } from '../../tools/animals/elk.ts';
import { WOLF } from '../../tools/animals/wolf.ts';
import { writeClips, writeModel } from '../../tools/animals/write.ts';

const models = await loadHerdModels({ read: readFile });

/** A vertex as the GPU poses it: by its bone's matrix, filtered between two frames and two rows. */
function posed({ geometry, poses }, vertex, phase, row) {
  const { data, width, height } = poses.image;
  const point = [...new Vector3().fromBufferAttribute(geometry.attributes.position, vertex), 1];
  const bone = geometry.attributes.skinIndex.getX(vertex);
  const frame = (phase % 1) * FRAMES;
  const result = [0, 0, 0];
  for (const [across, down] of [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ]) {
    const weight = (across ? frame % 1 : 1 - (frame % 1)) * (down ? row % 1 : 1 - (row % 1));
    for (let k = 0; k < 12 && weight > 0; k++) {
      const texel =
        ((3 * bone + (k >> 2)) * height + Math.floor(row) + down) * width + Math.floor(frame) + across;
      result[k >> 2] += weight * point[k & 3] * DataUtils.fromHalfFloat(data[4 * texel + (k & 3)]);
    }
  }
  return new Vector3(...result);
}

function vertexAt(
  {
    geometry: {
      attributes: { position },
    },
  },
  place,
) {
  const distances = Array.from({ length: position.count }, (_, i) =>
    new Vector3().fromBufferAttribute(position, i).distanceTo(new Vector3(...place)),
  );
  return distances.indexOf(Math.min(...distances));
}

/** The four toes, left hind first, over four seconds at a steady speed. */
function toesAt(anatomy, speed, size = 1) {
  const model = models[anatomy.name];
  const toes = [1, -1].flatMap((side) =>
    [anatomy.hind[4], anatomy.fore[4]].map(([x, y, z]) => vertexAt(model, [side * x, y, z])),
  );
  const body = new AnimalBodies(1, anatomy.name, new HerdTerrain());
  body.configure(new Herd({ count: 0 }).settings);
  body.place(0, { x: 0, y: 0, z: 0, slopeX: 0, slopeZ: 0 }, 0, size);
  body.pace[0] = body.speed[0] = body.now.vz[0] = speed;
  const frames = [];
  for (let step = 0; step < 120; step++) {
    body.before.all.set(body.now.all);
    body.move(step);
    const at = (name, share) => body.before[name][0] * (1 - share) + body.now[name][0] * share;
    for (const share of step > 0 ? [0, 0.25, 0.5, 0.75] : [])
      frames.push(
        toes.map((toe) =>
          posed(model, toe, at('strides', share), at('gait', share))
            .multiplyScalar(size)
            .add(new Vector3(0, 0, at('z', share))),
        ),
      );
  }
  return frames;
}

const isDown = ({ y }) => y < 0.004;

test.each([ELK, WOLF])("the $name's feet neither skate nor sink, at any speed", (anatomy) => {
  for (let speed = 0.6; speed < 12; speed += 0.27) {
    const frames = toesAt(anatomy, speed, 0.92);
    for (let foot = 0; foot < 4; foot++) {
      let [landed, slide, plants] = [null, 0, 0];
      for (const toe of frames.map((toes) => toes[foot])) {
        expect(toe.y).toBeGreaterThan(-0.004);
        if (isDown(toe) && !landed) plants++;
        landed = isDown(toe) ? (landed ?? toe) : null;
        if (landed) slide = Math.max(slide, Math.abs(toe.z - landed.z));
      }
      expect(plants, `${speed} m/s`).toBeGreaterThan(1);
      expect(slide, `${speed} m/s`).toBeLessThan(0.02);
    }
  }
});

test('a walk keeps two hooves down, a trot pairs the diagonals, and a gallop leaves the ground', () => {
  const [walk, trot, gallop] = [1.1, 3.5, 9].map((speed) =>
    toesAt(ELK, speed).map((toes) => toes.map(isDown)),
  );
  const share = (frames, holds) => frames.filter(holds).length / frames.length;
  expect(share(walk, (down) => down.filter(Boolean).length >= 2)).toBe(1);
  expect(
    share(
      trot,
      ([leftHind, leftFore, rightHind, rightFore]) => leftHind === rightFore && rightHind === leftFore,
    ),
  ).toBeGreaterThan(0.95);
  expect(share(gallop, (down) => !down.includes(true))).toBeGreaterThan(0.2);
});

test('a grazing elk has its muzzle in the grass, and its hooves where they stood', () => {
  const down = GAITS.elk.length + STOOPS - 1;
  for (const phase of [0, 0.3, 0.7]) {
    const { y } = posed(models.elk, vertexAt(models.elk, [0, 1.6, 1.6]), phase, down);
    expect(y).toBeGreaterThan(0);
    expect(y).toBeLessThan(0.2);
    expect(
      posed(models.elk, vertexAt(models.elk, ELK.fore[4]), phase, down).distanceTo(
        new Vector3(...ELK.fore[4]),
      ),
    ).toBeLessThan(0.002);
  }
});

test('a view puts each elk on its slope, far from the origin too, and a ray picks one', () => {
  const herd = new Herd({ count: 400, center: [5e5, 0], terrain: { height: (_, z) => 0.3 * z } });
  const view = new HerdView(herd, models);
  view.updateMatrixWorld();
  expect(view.children.map(({ count }) => count)).toEqual([400, 0]);
  const [mesh] = view.children;
  const matrix = new Matrix4();
  mesh.getMatrixAt(17, matrix);
  matrix.premultiply(mesh.matrixWorld);
  const middle = new Vector3().applyMatrix4(matrix);
  expect(middle.distanceTo(new Vector3(herd.elk.x[17], herd.elk.y[17], herd.elk.z[17]))).toBeLessThan(1e-4);
  const hoof = new Vector3(0.2, 0, 0.5).applyMatrix4(matrix);
  expect(hoof.y).toBeCloseTo(0.3 * hoof.z, 4);
  expect(view.pick(new Ray(middle.clone().setY(90), new Vector3(0, -1, 0)))).toBe(17);
  expect(view.pick(new Ray(middle.clone().setY(90), new Vector3(0, 1, 0)))).toBe(null);
  expect(() => view.update(new Herd())).toThrow('expected a herd of 400 elk and 0 wolves');
});

test.each([ELK, WOLF])(
  "the $name's files are valid glTF, and are what the script writes",
  async (anatomy) => {
    for (const [folder, write] of [
      ['models', writeModel],
      ['clips/animals', writeClips],
    ]) {
      const bytes = await readFile(new URL(`../../${folder}/${anatomy.name}.glb`, import.meta.url));
      expect((await validateBytes(new Uint8Array(bytes))).issues).toMatchObject({
        numErrors: 0,
        numWarnings: 0,
      });
      expect((await write(anatomy)).length).toBe(bytes.length);
    }
  },
);
