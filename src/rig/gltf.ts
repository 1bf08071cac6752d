import { LoadingManager, Texture } from 'three';
import {
  type GLTF,
  GLTFLoader,
  type GLTFLoaderPlugin,
  type GLTFParser,
} from 'three/addons/loaders/GLTFLoader.js';
import { InputError, messageOf } from '../settings/input-error.js';

const GLB_MAGIC = 0x46546c67;

/** Parses a binary glTF with one more plugin. `kind` says what the user meant it to be. */
export async function parseGlb(
  bytes: Uint8Array<ArrayBuffer>,
  kind: string,
  plugin: (parser: GLTFParser) => GLTFLoaderPlugin,
): Promise<GLTF> {
  if (bytes.length === 0) throw new InputError('the file is empty');
  const header = new DataView(bytes.buffer);
  if (bytes.length < 12 || header.getUint32(0, true) !== GLB_MAGIC) {
    throw new InputError(`not a ${kind} file: it doesn't begin as a binary glTF does`);
  }
  const length = header.getUint32(8, true);
  if (length > bytes.length)
    throw new InputError(`the file is cut off after ${bytes.length} of ${length} bytes`);

  // A file that the user opens must not make us fetch from anywhere.
  let outside: string | undefined;
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    outside = url;
    throw new InputError(url);
  });
  const loader = new GLTFLoader(manager).register(plugin);
  if (typeof createImageBitmap === 'undefined') {
    // Node can't decode images, and has nothing to draw them on.
    loader.register(() => ({ name: 'forestep_no_images', loadTexture: async () => new Texture() }));
  }
  try {
    return await loader.parseAsync(bytes.buffer, '');
  } catch (error) {
    if (outside)
      throw new InputError(`it needs another file, "${outside}"; export it with everything embedded`);
    throw new InputError(`not a usable ${kind} file: ${messageOf(error)}`, { cause: error });
  }
}
