import type { Object3D } from 'three';

const marked = new WeakSet<Object3D>();

/** Keeps an object of Forestep's own, such as a character, out of any `MeshWorld` that is made of its scene. */
export function markNonSolid<T extends Object3D>(object: T): T {
  marked.add(object);
  return object;
}

export function isNonSolid(object: Object3D): boolean {
  return marked.has(object);
}
