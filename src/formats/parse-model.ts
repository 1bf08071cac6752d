import { Group } from 'three';
import { InputError } from '../settings/input-error.js';
import { isGlb } from './glb.js';
import { parseGltf } from './gltf.js';
import type { Model, ParseOptions } from './model.js';
import { type Bytes, decodeText } from './source.js';

/** Parses a file by its content, whatever its name ends in. */
export async function parseModel(bytes: Bytes, reading: ParseOptions): Promise<Model> {
  if (bytes.length === 0) throw new InputError('the file is empty');
  const start = new TextDecoder().decode(bytes.subarray(0, 1000)).trimStart();
  if (isGlb(bytes) || start.startsWith('{')) return parseGltf(bytes, reading);
  if (/^Kaydara FBX|^; FBX|FBXHeaderExtension/.test(start))
    return (await import('./fbx.js')).parseFbx(bytes, reading);
  if (reading.withTextures)
    throw new InputError("not a VRM file, nor a glTF or an FBX: it doesn't begin as they do");
  if (!/^HIERARCHY/i.test(start))
    throw new InputError("not a VRMA file, nor a glTF, an FBX or a BVH: it doesn't begin as they do");
  const { skeleton, clip } = (await import('./bvh.js')).parseBvh(decodeText(bytes));
  return { format: 'bvh', scene: new Group().add(skeleton.bones[0]), animations: [clip] };
}
