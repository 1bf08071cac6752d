import { readFileSync } from 'node:fs';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { validateBytes } from 'gltf-validator';
import { Box3, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { SKELETON, SOLE } from '../../tools/skeleton';

const bytes = new Uint8Array(readFileSync(new URL('../../models/mannequin.vrm', import.meta.url)));
const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
const { vrm } = (await loader.parseAsync(bytes.buffer, '')).userData;
const meshes = vrm.scene.getObjectsByProperty('isSkinnedMesh', true);

const vertices = meshes.flatMap(({ geometry: { attributes }, skeleton }) =>
  Array.from({ length: attributes.position.count }, (_, i) => ({
    position: new Vector3().fromBufferAttribute(attributes.position, i),
    influences: [0, 1, 2, 3]
      .map((slot) => ({
        bone: skeleton.bones[attributes.skinIndex.getComponent(i, slot)].name,
        weight: attributes.skinWeight.getComponent(i, slot),
      }))
      .filter(({ weight }) => weight > 0),
  })),
);

const triangles = meshes.flatMap(({ geometry: { attributes, index } }) =>
  Array.from({ length: index.count / 3 }, (_, i) =>
    [0, 1, 2].map((corner) =>
      new Vector3().fromBufferAttribute(attributes.position, index.getX(3 * i + corner)),
    ),
  ),
);

function fingerprint({ position, influences }) {
  return `${position.toArray()} ${influences.map(({ bone, weight }) => `${bone}:${weight}`).sort()}`;
}

function mirrored({ position: { x, y, z }, influences }) {
  const swap = (side) => (side === 'left' ? 'right' : 'left');
  return {
    position: new Vector3(-x, y, z),
    influences: influences.map(({ bone, weight }) => ({ bone: bone.replace(/^left|^right/, swap), weight })),
  };
}

describe('the mannequin', () => {
  test('is valid glTF, without a warning', async () => {
    const { issues } = await validateBytes(bytes);
    expect(issues.messages.filter(({ severity }) => severity <= 1)).toEqual([]);
  });

  test('is a VRM 1.0 that anyone may use, change and pass on', () => {
    expect(vrm.meta).toMatchObject({
      metaVersion: '1',
      name: 'Forestep mannequin',
      authors: ['The Forestep authors'],
      avatarPermission: 'everyone',
      commercialUsage: 'corporation',
      allowRedistribution: true,
      modification: 'allowModificationRedistribution',
    });
  });

  test('has all 52 humanoid bones, unrotated, where the skeleton puts them', () => {
    expect(Object.keys(vrm.humanoid.humanBones)).toHaveLength(52);
    for (const { name, position } of SKELETON) {
      const bone = vrm.humanoid.getRawBoneNode(name);
      expect(bone.getWorldPosition(new Vector3()).distanceTo(new Vector3(...position)), name).toBeLessThan(
        1e-6,
      );
      expect(bone.quaternion.angleTo(new Quaternion()), name).toBe(0);
    }
  });

  test('has weights that sum to 1', () => {
    const total = ({ influences }) => influences.reduce((sum, { weight }) => sum + weight, 0);
    expect(vertices.filter((vertex) => Math.abs(total(vertex) - 1) > 1e-6)).toEqual([]);
  });

  test('has skin on every bone', () => {
    const used = new Set(vertices.flatMap(({ influences }) => influences.map(({ bone }) => bone)));
    expect(used).toEqual(new Set(SKELETON.map(({ name }) => name)));
  });

  test('stands 1.77 m tall, with soles flat on the floor from heel to tip', () => {
    const positions = vertices.map(({ position }) => position);
    const body = new Box3().setFromPoints(positions);
    const soles = new Box3().setFromPoints(positions.filter(({ y }) => y === 0));
    expect(body.min.y).toBe(0);
    expect(body.max.y).toBeCloseTo(1.77, 2);
    expect(Math.abs(soles.min.z - SOLE.heel)).toBeLessThan(0.002);
    expect(Math.abs(soles.max.z - SOLE.tip)).toBeLessThan(0.002);
  });

  test('is the same on the left and the right, in shape and in weights', () => {
    const all = new Set(vertices.map(fingerprint));
    expect(vertices.filter((vertex) => !all.has(fingerprint(mirrored(vertex))))).toEqual([]);
  });

  test('has no holes', () => {
    const edges = triangles.flatMap((corners) =>
      corners.map((from, i) => [`${from.toArray()}`, `${corners[(i + 1) % 3].toArray()}`]),
    );
    const all = new Set(edges.map(([from, to]) => `${from} ${to}`));
    expect(edges.filter(([from, to]) => !all.has(`${to} ${from}`))).toEqual([]);
  });

  test('stays within its budget', () => {
    expect(triangles.length).toBeLessThanOrEqual(20_000);
    expect(bytes.length).toBeLessThanOrEqual(700_000);
  });
});
