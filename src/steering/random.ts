/** The next number from 0 to 1 of a seeded sequence. The seed is counted up and then hashed, so near seeds differ. */
export function nextRandom(state: { seed: number }): number {
  state.seed = (state.seed + 0x9e3779b9) >>> 0;
  let bits = Math.imul(state.seed ^ (state.seed >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
