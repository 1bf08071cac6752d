import type { VRM } from '@pixiv/three-vrm';
import { type AnimationClip, Group, type Object3D } from 'three';
import { InputError } from '../settings/input-error.js';
import type { Nodes } from './bones.js';
import { isGlb } from './glb.js';
import { parseGltf } from './gltf.js';
import { type Bytes, decodeText, type LoadOptions, type Neighbour } from './source.js';

/** What a file holds, as three's loaders read it. */
export interface Model {
  readonly format: 'gltf' | 'vrma' | 'fbx' | 'bvh';
  readonly scene: Object3D;
  readonly animations: readonly AnimationClip[];
  readonly vrm?: VRM;
  /** The bones, where the file itself says which they are. */
  readonly humanoid?: Nodes;
}

export interface Reading extends Pick<LoadOptions, 'read'> {
  readonly neighbour: Neighbour;
  /** Whether it will be shown. If not, its textures are left unread. */
  readonly looks: boolean;
}

/** Parses a file by its content, whatever its name ends in. */
export async function parseModel(bytes: Bytes, reading: Reading): Promise<Model> {
  if (bytes.length === 0) throw new InputError('the file is empty');
  const start = new TextDecoder().decode(bytes.subarray(0, 1000)).trimStart();
  if (isGlb(bytes) || start.startsWith('{')) return parseGltf(bytes, reading);
  if (/^Kaydara FBX|^; FBX|FBXHeaderExtension/.test(start))
    return (await import('./fbx.js')).parseFbx(bytes, reading);
  if (reading.looks)
    throw new InputError("not a VRM file, nor a glTF or an FBX: it doesn't begin as they do");
  if (!/^HIERARCHY/i.test(start))
    throw new InputError("not a VRMA file, nor a glTF, an FBX or a BVH: it doesn't begin as they do");
  const { skeleton, clip } = (await import('./bvh.js')).parseBvh(decodeText(bytes));
  return { format: 'bvh', scene: new Group().add(skeleton.bones[0]), animations: [clip] };
}
