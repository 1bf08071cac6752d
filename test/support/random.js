/** Gives numbers between two bounds, the same ones for the same seed. */
export function seeded(seed) {
  let state = (seed * 7919 + 104729) % 2147483647;
  const next = (min = 0, max = 1) => {
    state = (state * 48271) % 2147483647;
    return min + (state / 2147483647) * (max - min);
  };
  for (let i = 0; i < 4; i++) next();
  return next;
}
