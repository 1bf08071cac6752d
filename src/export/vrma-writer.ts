import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { Bytes } from '../formats/source.js';
import type { Avatar } from '../rig/avatar.js';
import { BONES, HIPS, parentIn } from '../rig/bones.js';
import { GltfWriter, type KeyedChannel } from './gltf-writer.js';
import type { MotionWriter } from './motion-writer.js';

/** The motion alone, on the avatar's own proportions. A VRMA has no root, so root motion is in the hips. */
export class VrmaWriter implements MotionWriter {
  private readonly bones: number[];
  private readonly turns: Float32Array[];
  private readonly hips: Float32Array;
  private readonly deltas = BONES.map(() => new Quaternion());

  constructor(
    private readonly avatar: Avatar,
    private readonly frames: number,
  ) {
    this.bones = avatar.rig.nodes.flatMap((node, bone) => (node ? [bone] : []));
    this.turns = this.bones.map(() => new Float32Array(4 * frames));
    this.hips = new Float32Array(3 * frames);
  }

  capture(frame: number, carrier: Object3D | null): void {
    const { object, rig, restPose } = this.avatar;
    const { deltas } = this;
    object.updateWorldMatrix(true, true);
    const toFile = object.matrixWorld.clone().invert();
    if (carrier)
      toFile.premultiply(new Matrix4().compose(carrier.position, carrier.quaternion, carrier.scale));
    const [matrix, place, turn, scale] = [new Matrix4(), new Vector3(), new Quaternion(), new Vector3()];
    for (const [i, bone] of this.bones.entries()) {
      matrix
        .multiplyMatrices(toFile, (rig.nodes[bone] as Object3D).matrixWorld)
        .decompose(place, deltas[bone], scale);
      deltas[bone].normalize().multiply(turn.copy(restPose[bone].turn).invert());
      if (bone === HIPS) place.toArray(this.hips, 3 * frame);
      if (bone === HIPS) turn.identity();
      else turn.copy(deltas[parentIn(rig.nodes, bone)]).invert();
      turn
        .multiply(deltas[bone])
        .normalize()
        .toArray(this.turns[i], 4 * frame);
    }
  }

  async write(name: string, hz: number): Promise<Bytes> {
    const { bones } = this;
    const { rig, restPose } = this.avatar;
    const writer = new GltfWriter();
    for (const bone of bones) {
      const from = restPose[parentIn(rig.nodes, bone)]?.place ?? new Vector3();
      const children = bones.flatMap((other, i) => (parentIn(rig.nodes, other) === bone ? [i] : []));
      writer.add('nodes', {
        name: BONES[bone],
        translation: restPose[bone].place.clone().sub(from).toArray(),
        children: children.length > 0 ? children : undefined,
      });
    }
    const hips = bones.indexOf(HIPS);
    const tracks = this.turns.map((keys, node): KeyedChannel => ({ node, path: 'rotation', keys }));
    writer.animation(name, this.frames, hz, [
      ...tracks,
      { node: hips, path: 'translation', keys: this.hips },
    ]);
    const humanBones = Object.fromEntries(bones.map((bone, node) => [BONES[bone], { node }]));
    writer.use('VRMC_vrm_animation');
    writer.json.extensions = { VRMC_vrm_animation: { specVersion: '1.0', humanoid: { humanBones } } };
    return writer.pack([hips]);
  }
}
