import { type Accessor, Document, type GLTF, type Node, NodeIO, type TypedArray } from '@gltf-transform/core';
import { Matrix4 } from 'three';
import { FRAMES } from '../../src/herd/gaits.js';
import { type Anatomy, jointsOf } from './anatomy.js';
import { motionsOf } from './motions.js';
import { Pose } from './pose.js';
import { skinOf } from './skin.js';

/** A glTF with the skeleton as it stands. The model and the clips both begin so, and share its names. */
class Skeleton {
  readonly document = new Document();
  readonly scene = this.document.createScene();
  readonly nodes = new Map<string, Node>();
  private readonly buffer = this.document.createBuffer();

  constructor(anatomy: Anatomy) {
    const standing = new Pose(anatomy);
    this.document.getRoot().setDefaultScene(this.scene);
    for (const { name, parent = '' } of jointsOf(anatomy)) {
      const node = this.document.createNode(name).setTranslation(standing.positionOf(name).toArray());
      (this.nodes.get(parent) ?? this.scene).addChild(node);
      this.nodes.set(name, node);
    }
  }

  accessor(type: GLTF.AccessorType, array: TypedArray): Accessor {
    return this.document.createAccessor().setType(type).setArray(array).setBuffer(this.buffer);
  }
}

export function writeModel(anatomy: Anatomy): Promise<Uint8Array> {
  const file = new Skeleton(anatomy);
  const { document } = file;
  const { positions, colors, joints, weights, indices } = skinOf(anatomy);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', file.accessor('VEC3', new Float32Array(positions)))
    .setAttribute('COLOR_0', file.accessor('VEC3', new Float32Array(colors)))
    .setAttribute('JOINTS_0', file.accessor('VEC4', new Uint8Array(joints)))
    .setAttribute('WEIGHTS_0', file.accessor('VEC4', new Float32Array(weights)))
    .setIndices(file.accessor('SCALAR', new Uint16Array(indices)))
    .setMaterial(document.createMaterial('coat').setMetallicFactor(0).setRoughnessFactor(0.95));
  const unbinds = jointsOf(anatomy).flatMap(
    ({ at }) => new Matrix4().makeTranslation(...at).invert().elements,
  );
  const skin = document.createSkin().setInverseBindMatrices(file.accessor('MAT4', new Float32Array(unbinds)));
  for (const node of file.nodes.values()) skin.addJoint(node);
  const mesh = document.createMesh(anatomy.name).addPrimitive(primitive);
  file.scene.addChild(document.createNode(anatomy.name).setMesh(mesh).setSkin(skin));
  return new NodeIO().writeBinary(document);
}

export function writeClips(anatomy: Anatomy): Promise<Uint8Array> {
  const file = new Skeleton(anatomy);
  const { document } = file;
  for (const { name, seconds, poseAt } of motionsOf(anatomy)) {
    const animation = document.createAnimation(name);
    const poses = Array.from({ length: FRAMES + 1 }, (_, k) => poseAt((k % FRAMES) / FRAMES));
    const times = file.accessor(
      'SCALAR',
      Float32Array.from(poses.keys(), (k) => (seconds * k) / FRAMES),
    );
    const track = (joint: string, path: 'rotation' | 'translation', values: number[]): void => {
      const output = file.accessor(path === 'rotation' ? 'VEC4' : 'VEC3', new Float32Array(values));
      const sampler = document.createAnimationSampler().setInput(times).setOutput(output);
      const channel = document.createAnimationChannel().setSampler(sampler).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel.setTargetNode(file.nodes.get(joint) as Node));
    };
    for (const joint of file.nodes.keys()) {
      // A clip needs a track, and standing moves nothing.
      if (poses[0].turns.has(joint) || joint === 'spine')
        track(
          joint,
          'rotation',
          poses.flatMap((pose) => pose.rotationOf(joint).toArray()),
        );
      if (poses[0].shifts.has(joint))
        track(
          joint,
          'translation',
          poses.flatMap((pose) => pose.positionOf(joint).toArray()),
        );
    }
  }
  return new NodeIO().writeBinary(document);
}
