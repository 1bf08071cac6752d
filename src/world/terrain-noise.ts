/** Whole numbers below this come out of `hash`. They are small enough never to be allocated. */
export const HASHES = 2 ** 30;

/** A random whole number that depends on nothing but three others, so it can be drawn in any order. */
export function hash(seed: number, a: number, b: number): number {
  let h = Math.imul(seed ^ 0x2c1b3c6d, 0x9e3779b1);
  h = Math.imul(h ^ (h >>> 15) ^ a, 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13) ^ b, 0xc2b2ae35);
  h = Math.imul(h ^ (h >>> 16), 0x27d4eb2f);
  return (h ^ (h >>> 15)) >>> 2;
}
