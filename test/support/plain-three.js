import { Texture } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** Loads a GLB with three's own loader and these plugins, and none of Forestep. */
export function loadPlain(bytes, ...plugins) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.register(() => ({ name: 'no_images', loadTexture: async () => new Texture() }));
  for (const Plugin of plugins) loader.register((parser) => new Plugin(parser));
  return loader.parseAsync(new Uint8Array(bytes).buffer, '');
}
