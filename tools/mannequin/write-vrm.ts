import { type Accessor, Document, type GLTF, type Primitive, type TypedArray } from '@gltf-transform/core';
import { Color, Matrix4 } from 'three';
import { addSkeleton, type Joint, SKELETON } from '../skeleton';
import { type NodeIndex, writeGlb } from '../write-glb';
import type { SkinnedGeometry } from './mirror';
import type { Finish } from './panels';

const META = {
  name: 'Forestep mannequin',
  version: '1',
  authors: ['The Forestep authors'],
  licenseUrl: 'https://vrm.dev/licenses/1.0/',
  avatarPermission: 'everyone',
  allowExcessivelyViolentUsage: true,
  allowExcessivelySexualUsage: true,
  commercialUsage: 'corporation',
  allowPoliticalOrReligiousUsage: true,
  allowAntisocialOrHateUsage: true,
  creditNotation: 'unnecessary',
  allowRedistribution: true,
  modification: 'allowModificationRedistribution',
};

function accessor(document: Document, type: GLTF.AccessorType, array: TypedArray): Accessor {
  return document.createAccessor().setType(type).setArray(array);
}

function primitive(document: Document, finish: Finish, geometry: SkinnedGeometry): Primitive {
  const { r, g, b } = new Color(finish.colour);
  const material = document
    .createMaterial(finish.name)
    .setBaseColorFactor([r, g, b, 1])
    .setMetallicFactor(0)
    .setRoughnessFactor(finish.roughness);
  return document
    .createPrimitive()
    .setMaterial(material)
    .setAttribute('POSITION', accessor(document, 'VEC3', new Float32Array(geometry.positions)))
    .setAttribute('NORMAL', accessor(document, 'VEC3', new Float32Array(geometry.normals)))
    .setAttribute('JOINTS_0', accessor(document, 'VEC4', new Uint8Array(geometry.joints)))
    .setAttribute(
      'WEIGHTS_0',
      accessor(document, 'VEC4', new Uint8Array(geometry.weights)).setNormalized(true),
    )
    .setIndices(accessor(document, 'SCALAR', new Uint16Array(geometry.indices)));
}

function inverseBind({ position: [x, y, z] }: Joint): number[] {
  return new Matrix4().makeTranslation(-x, -y, -z).toArray();
}

/** A VRM 1.0 file with one skinned mesh on the skeleton, and a primitive for each finish. */
export function writeVrm(parts: Map<Finish, SkinnedGeometry>): Promise<Uint8Array> {
  const document = new Document();
  document.createBuffer();
  const bones = addSkeleton(document);
  const skin = document
    .createSkin()
    .setInverseBindMatrices(accessor(document, 'MAT4', new Float32Array(SKELETON.flatMap(inverseBind))));
  for (const node of bones.values()) skin.addJoint(node);
  const mesh = document.createMesh('Mannequin');
  for (const [finish, geometry] of parts) mesh.addPrimitive(primitive(document, finish, geometry));
  document
    .getRoot()
    .getDefaultScene()
    ?.addChild(document.createNode('Mannequin').setMesh(mesh).setSkin(skin));

  return writeGlb(document, 'VRMC_vrm', (indexOf: NodeIndex): object => {
    const humanBones: Record<string, { node: number }> = {};
    for (const [name, node] of bones) humanBones[name] = { node: indexOf(node) };
    return { specVersion: '1.0', meta: META, humanoid: { humanBones } };
  });
}
