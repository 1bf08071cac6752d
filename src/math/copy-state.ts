/**
 * Copies a saved state into a live one of the same shape. The live objects keep their identity and their
 * classes, so a snapshot still restores after a trip through `structuredClone` or JSON. What it lacks, such as
 * a layer of another blend set, is left as it is.
 */
export function copyState<T extends object>(live: T, saved: T): void {
  for (const key of Object.keys(live) as (keyof T)[]) {
    const value = live[key];
    if (saved[key] === undefined) continue;
    if (typeof value === 'object' && value !== null) copyState(value, saved[key] as typeof value);
    else live[key] = saved[key];
  }
}
