import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Document, Logger, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { Box3, Vector3 } from 'three';
import { afterAll, describe, expect, test } from 'vitest';
import { loadClipFile } from '../../src/formats/clip-file.ts';
import { loadAvatar } from '../../src/index.ts';
import { LEGS } from '../../src/rig/bones.ts';
import { Keyframe } from '../../src/rig/clip.ts';
import { asciiFbx } from '../support/rigs.js';
import { degrees, distance } from '../support/scenes.js';

const folder = mkdtempSync(join(tmpdir(), 'forestep-'));
afterAll(() => rmSync(folder, { recursive: true }));

await MeshoptEncoder.ready;
const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression])
  .registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
const VRM = readFileSync(new URL('../../models/mannequin.vrm', import.meta.url));
/** The mannequin as a plain glTF: this reader drops the VRM extension. */
const plain = () => io.readBinary(VRM);
const mannequin = await loadAvatar(VRM);

function expectMannequin(avatar) {
  const size = ({ object }) => new Box3().setFromObject(object, true).getSize(new Vector3()).toArray();
  expect(avatar.bones).toEqual(mannequin.bones);
  expect(distance(size(avatar), size(mannequin))).toBeLessThan(0.002);
  expect(avatar.rig.legs[0].tip).toBeCloseTo(mannequin.rig.legs[0].tip, 2);
}

test.each([KHRDracoMeshCompression, EXTMeshoptCompression])(
  'a GLB with $EXTENSION_NAME loads',
  async (Extension) => {
    const document = await plain();
    document.createExtension(Extension).setRequired(true);
    const bytes = await io.writeBinary(document);
    expect(bytes.length).toBeLessThan(0.8 * VRM.length);
    expectMannequin(await loadAvatar(bytes, { read: readFile }));
  },
);

test('a GLB that was saved in mid-pose is measured as its skin was bound', async () => {
  const document = await plain();
  for (const node of document.getRoot().listNodes())
    if (/^(hips|spine|leftFoot|rightUpperLeg)$/.test(node.getName()))
      node.setRotation([0.2, 0.1, 0, Math.sqrt(0.95)]);
  expectMannequin(await loadAvatar(await io.writeBinary(document)));
});

describe('a .gltf', async () => {
  const { json, resources } = await io.writeJSON(await plain());
  const [bin] = Object.values(resources);
  const naming = (uri) => Buffer.from(JSON.stringify({ ...json, buffers: [{ ...json.buffers[0], uri }] }));
  const saved = (uri) => {
    writeFileSync(join(folder, 'hero/hero.gltf'), naming(uri));
    return join(folder, 'hero/hero.gltf');
  };
  mkdirSync(join(folder, 'hero/data'), { recursive: true });
  writeFileSync(join(folder, 'hero/data/my hero.bin'), bin);

  test('loads with its .bin beside it, dropped with it, or inside it', async () => {
    expectMannequin(await loadAvatar(saved('data/my%20hero.bin'), { read: readFile }));
    expectMannequin(await loadAvatar(naming('data/my%20hero.bin'), { files: { 'My Hero.bin': bin } }));
    expectMannequin(
      await loadAvatar(naming(`data:application/octet-stream;base64,${Buffer.from(bin).toString('base64')}`)),
    );
  });

  test('without its buffers names the one that is missing', async () => {
    await expect(loadAvatar(saved('hero.bin'), { read: readFile })).rejects.toThrow(
      /hero.gltf: it needs another file, "hero.bin", beside it/,
    );
    await expect(loadAvatar(naming('hero.bin'))).rejects.toThrow(
      'it needs another file, "hero.bin"; open them together',
    );
    await expect(
      loadAvatar(naming('hero.bin'), { files: { 'hero.bin': bin.subarray(0, 9) } }),
    ).rejects.toThrow(`"hero.bin" is cut off after 9 of ${bin.length} bytes`);
  });

  test.each([
    '../other.bin',
    'data/%2e%2e/%2e%2e/other.bin',
    join(folder, 'other.bin'),
    `file://${folder}/other.bin`,
  ])('reads nothing from outside its folder: %#', async (uri) => {
    const asked = [];
    const read = (location) => asked.push(location) && readFile(location);
    await expect(loadAvatar(saved(uri), { read })).rejects.toThrow('from outside its folder');
    expect(asked).toHaveLength(1);
  });
});

describe('an FBX', () => {
  const bytes = Buffer.from(asciiFbx());

  test('is an avatar in metres', async () => {
    const avatar = await loadAvatar(bytes);
    expect(avatar.bones.leftLowerArm).toBe('mixamorig:LeftForeArm');
    expect(avatar.rig.head.y).toBeCloseTo(1.6, 3);
    expect(avatar.scene.getObjectsByProperty('isCamera', true)).toEqual([]);
    expect('window' in globalThis).toBe(false);
  });

  test('holds clips', async () => {
    const clip = (await loadClipFile(bytes)).clip('kick');
    const thigh = new Vector3(0, -1, 0).applyQuaternion(new Keyframe().sample(clip, 1).turns[LEGS[0].upper]);
    expect(degrees(Math.atan2(thigh.z, -thigh.y))).toBeCloseTo(60, 2);
  });

  test.each([
    ['text', bytes.subarray(0, 1500)],
    [
      'binary',
      Buffer.concat([
        Buffer.from('Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0', 'latin1'),
        Buffer.alloc(200, 9),
      ]),
    ],
  ])('that is cut off says so: %s', async (_, cut) => {
    await expect(loadAvatar(cut, { name: 'hero.fbx' })).rejects.toThrow(/^hero.fbx: the FBX is cut off/);
  });
});

test('a model that is no humanoid is told what it lacks', async () => {
  const document = new Document();
  document
    .createScene()
    .addChild(
      document
        .createNode('Table')
        .addChild(document.createNode('Leg.L'))
        .addChild(document.createNode('Top')),
    );
  await expect(loadAvatar(await io.writeBinary(document), { name: 'table.glb' })).rejects.toThrow(
    /^table.glb: .*hips, .*spine, .*head/,
  );
});

test('nodes that are their own ancestors are refused', async () => {
  const nodes = [{ children: [1] }, { children: [0] }];
  const bytes = Buffer.from(JSON.stringify({ asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes }));
  await expect(loadAvatar(bytes)).rejects.toThrow('is in a loop');
});

test('a model without animations is no clip file', async () => {
  await expect(loadClipFile(VRM, { name: 'hero.vrm' })).rejects.toThrow('hero.vrm: it holds no animation');
});
