import { type Group, Loader, LoadingManager, type Mesh, type Object3D, Texture } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { InputError, messageOf } from '../settings/input-error.js';
import { canDecodeImages, IMAGE_FILES } from './images.js';
import type { Model, ParseOptions } from './model.js';
import type { Bytes } from './source.js';

/** Notes which textures the file wants, in place of fetching them from wherever it says. */
class WantedTextures extends Loader<Texture> {
  readonly paths = new Map<Texture, string>();

  override load(path: string): Texture {
    const texture = new Texture();
    this.paths.set(texture, path);
    return texture;
  }
}

export async function parseFbx(bytes: Bytes, { neighbour, withTextures }: ParseOptions): Promise<Model> {
  const wanted = new WantedTextures();
  const scene = parse(bytes, new LoadingManager().addHandler(/(?:)/, wanted));
  // FBX counts in centimetres, times this factor.
  scene.scale.multiplyScalar((scene.userData.unitScaleFactor ?? 1) / 100);

  const missing = new Set<unknown>();
  for (const [texture, path] of withTextures ? wanted.paths : []) {
    try {
      const file = /^(blob|data):/.test(path)
        ? new Uint8Array(await (await fetch(path)).arrayBuffer())
        : await neighbour(path);
      IMAGE_FILES.set(texture.source, file);
      if (!canDecodeImages()) continue;
      texture.image = await createImageBitmap(new Blob([file]), { imageOrientation: 'flipY' });
      texture.needsUpdate = true;
    } catch {
      // An FBX often names textures on its author's disk. The plain colour stands in for those.
      missing.add(texture);
    }
  }
  for (const path of wanted.paths.values()) if (path.startsWith('blob:')) URL.revokeObjectURL(path);
  scene.traverse((object: Object3D) => {
    for (const material of [(object as Mesh).material ?? []].flat()) {
      for (const [slot, value] of Object.entries(material))
        if (missing.has(value)) Object.assign(material, { [slot]: null });
    }
  });
  return { format: 'fbx', scene, animations: scene.animations };
}

function parse(bytes: Bytes, manager: LoadingManager): Group {
  // The loader sizes cameras by the window, which Node lacks. Parsing is synchronous, so nobody else sees this.
  const windowless = !('window' in globalThis);
  if (windowless) Object.assign(globalThis, { window: { innerWidth: 1, innerHeight: 1 } });
  try {
    return new FBXLoader(manager).parse(bytes.buffer, '');
  } catch (error) {
    const cause = messageOf(error).replace('THREE.FBXLoader: ', '');
    const fault = /version/i.test(cause) ? 'export it as FBX 2011 or later' : 'the FBX is cut off or damaged';
    throw new InputError(`${fault} (${cause})`, { cause: error });
  } finally {
    if (windowless) Reflect.deleteProperty(globalThis, 'window');
  }
}
