import type { Texture } from 'three';

/** The file that each texture was decoded from, so that a bake can write the very same bytes. */
export const IMAGE_FILES = new WeakMap<Texture['source'], Uint8Array>();

/** Node can't decode images, and has nothing to draw them on. */
export function canDecodeImages(): boolean {
  return typeof createImageBitmap !== 'undefined';
}
