import { BufferAttribute, BufferGeometry, type TypedArray } from 'three';
import { DRACO_GLTF_CONFIG, DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { InputError } from '../settings/input-error.js';
import { type LoadOptions, load } from './source.js';

// biome-ignore lint/suspicious/noExplicitAny: the Emscripten module has no types
type Draco = any;

const ARRAYS = { Float32Array, Int8Array, Int16Array, Uint8Array, Uint16Array, Uint32Array };

/** A loader for the Draco decoder that comes with three. Dispose of it after use. */
export async function dracoLoader(read: LoadOptions['read']): Promise<DRACOLoader> {
  const loader = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  if (typeof Worker !== 'undefined') return loader;

  // three decodes in a web worker, which Node lacks, so there the same decoder runs in this thread.
  const [script, wasmBinary] = await Promise.all(
    [DRACO_GLTF_CONFIG.js, DRACO_GLTF_CONFIG.wasm].map((url) =>
      load(new URL(url), { read, name: "three's Draco decoder" }, (bytes) => bytes),
    ),
  );
  // With `process` hidden, the script doesn't reach for `require`.
  const start = new Function('process', `${new TextDecoder().decode(script)};return DracoDecoderModule`)();
  const draco: Draco = await start({ wasmBinary });
  return Object.assign(loader, {
    preload: () => loader,
    decodeDracoFile: (
      buffer: ArrayBuffer,
      done: (geometry: BufferGeometry) => void,
      ids: Record<string, number>,
      types: Record<string, keyof typeof ARRAYS>,
    ) => done(decode(draco, new Int8Array(buffer), ids, types)),
  });
}

function decode(
  draco: Draco,
  bytes: Int8Array,
  ids: Record<string, number>,
  types: Record<string, keyof typeof ARRAYS>,
): BufferGeometry {
  const decoder = new draco.Decoder();
  const mesh = new draco.Mesh();
  const status = decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
  if (!status.ok()) throw new InputError(`a Draco mesh is damaged (${status.error_msg()})`);
  const take = (
    type: keyof typeof ARRAYS,
    count: number,
    fill: (size: number, pointer: number) => void,
  ): TypedArray => {
    const size = count * ARRAYS[type].BYTES_PER_ELEMENT;
    const pointer = draco._malloc(size);
    fill(size, pointer);
    const array = new ARRAYS[type](draco.HEAPU8.buffer.slice(pointer, pointer + size) as ArrayBuffer);
    draco._free(pointer);
    return array;
  };
  const geometry = new BufferGeometry();
  const corners = take('Uint32Array', 3 * mesh.num_faces(), (size, pointer) =>
    decoder.GetTrianglesUInt32Array(mesh, size, pointer),
  );
  geometry.setIndex(new BufferAttribute(corners, 1));
  for (const [name, id] of Object.entries(ids)) {
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    const dataType = draco[`DT_${types[name].replace('Array', '').toUpperCase()}`];
    const values = take(types[name], mesh.num_points() * attribute.num_components(), (size, pointer) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, dataType, size, pointer),
    );
    geometry.setAttribute(name, new BufferAttribute(values, attribute.num_components()));
  }
  draco.destroy(mesh);
  draco.destroy(decoder);
  return geometry;
}
