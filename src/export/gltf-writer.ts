import { GlbBody, type GltfJson } from '../formats/glb.js';
import type { Bytes } from '../formats/source.js';

const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const COMPONENTS = { Float32Array: 5126, Uint16Array: 5123, Uint32Array: 5125 };
export const VERTICES = 34962;
export const INDICES = 34963;

/**
 * Puts a GLB together. three's exporter needs a browser, and can't write a VRMA. glTF Transform 4.5 imports
 * `node:fs`, so a game that imported Forestep would no longer bundle for the browser under esbuild; it is also
 * 40 KB gzipped, where this is under 1 KB.
 */
export class GltfWriter {
  readonly json: GltfJson = { asset: { version: '2.0', generator: 'Forestep' }, scene: 0 };
  private readonly body = new GlbBody();

  /** Appends to one of the file's lists, and returns the index. */
  add(list: string, item: GltfJson): number {
    this.json[list] ??= [];
    return this.json[list].push(item) - 1;
  }

  use(extension: string): void {
    this.json.extensionsUsed = [...new Set([...(this.json.extensionsUsed ?? []), extension])];
  }

  view({ buffer, byteOffset, byteLength }: ArrayBufferView, target?: number): number {
    const offset = this.body.add(new Uint8Array(buffer, byteOffset, byteLength));
    return this.add('bufferViews', { buffer: 0, byteOffset: offset, byteLength, target });
  }

  /** `bounded` adds the least and greatest values, which positions and times must have. */
  accessor(
    values: Float32Array | Uint16Array | Uint32Array,
    type: keyof typeof SIZES,
    { target, bounded }: { target?: number; bounded?: boolean } = {},
  ): number {
    const size = SIZES[type];
    const [min, max] = [Infinity, -Infinity].map((start) => new Array<number>(size).fill(start));
    for (let i = 0; bounded && i < values.length; i++) {
      min[i % size] = Math.min(min[i % size], values[i]);
      max[i % size] = Math.max(max[i % size], values[i]);
    }
    return this.add('accessors', {
      bufferView: this.view(values, target),
      componentType: COMPONENTS[values[Symbol.toStringTag]],
      count: values.length / size,
      type,
      ...(bounded && { min, max }),
    });
  }

  /** Adds an animation whose tracks have a key for each of `frames`, `hz` of them a second. */
  animation(name: string, frames: number, hz: number, tracks: readonly KeyedChannel[]): void {
    const times = Float32Array.from({ length: frames }, (_, frame) => frame / hz);
    const input = this.accessor(times, 'SCALAR', { bounded: true });
    this.add('animations', {
      name,
      channels: tracks.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
      samplers: tracks.map(({ path, keys }) => ({
        input,
        output: this.accessor(
          path === 'rotation' ? unflipped(keys) : keys,
          path === 'rotation' ? 'VEC4' : 'VEC3',
        ),
      })),
    });
  }

  pack(roots: readonly number[]): Bytes {
    return this.body.pack({
      ...this.json,
      scenes: [{ nodes: roots }],
      buffers: [{ byteLength: this.body.length }],
    });
  }
}

export interface KeyedChannel {
  readonly node: number;
  readonly path: 'rotation' | 'translation';
  readonly keys: Float32Array;
}

/** Keeps each quaternion on the near side of the one before, for programs that interpolate them part by part. */
function unflipped(keys: Float32Array): Float32Array {
  for (let i = 4; i < keys.length; i += 4) {
    let dot = 0;
    for (let k = i; k < i + 4; k++) dot += keys[k] * keys[k - 4];
    for (let k = i; dot < 0 && k < i + 4; k++) keys[k] = -keys[k];
  }
  return keys;
}
