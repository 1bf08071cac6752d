/** The search stops when its steps have shrunk to this part of their first size. */
const FINEST = 1 / 64;

/** Pattern search: steps each value while that lowers the cost, then halves the steps. */
export function minimise<T extends Record<string, number>>(
  cost: (trial: T) => number,
  start: T,
  steps: T,
): T {
  let best = start;
  let lowest = cost(best);
  for (let scale = 1; scale >= FINEST; ) {
    const before = lowest;
    for (const [name, step] of Object.entries(steps)) {
      for (const direction of [1, -1]) {
        const trial = { ...best, [name]: best[name] + direction * scale * step };
        const trialCost = cost(trial);
        if (trialCost < lowest) [best, lowest] = [trial, trialCost];
      }
    }
    if (lowest === before) scale /= 2;
  }
  return best;
}
