/** A cubic Hermite curve through a fixed number of keys, as plain data. Keys may share a time. */
export interface HermiteCurve {
  /** In order. */
  readonly times: number[];
  readonly values: number[];
  readonly slopes: number[];
}

export function createCurve(keys: number): HermiteCurve {
  const zeros = (): number[] => new Array(keys).fill(0);
  return { times: zeros(), values: zeros(), slopes: zeros() };
}

/** Sets its keys, each a time, a value and a slope. The last is repeated for any that are left over. */
export function setKeys(
  { times, values, slopes }: HermiteCurve,
  ...keys: (readonly [number, number, number])[]
): void {
  for (let i = 0; i < times.length; i++)
    [times[i], values[i], slopes[i]] = keys[Math.min(i, keys.length - 1)];
}

/** Beyond its ends it keeps their values. */
export function valueAt({ times, values, slopes }: HermiteCurve, time: number): number {
  let next = 0;
  while (next < times.length && times[next] <= time) next++;
  if (next === 0 || next === times.length) return values[Math.max(0, next - 1)];
  const span = times[next] - times[next - 1];
  const t = (time - times[next - 1]) / span;
  const rise = values[next] - values[next - 1];
  const bow = (1 - t) * (slopes[next - 1] * span - rise) - t * (slopes[next] * span - rise);
  return values[next - 1] + t * (rise + (1 - t) * bow);
}

/** The nearest slope to `wanted` with which a span of this rise and length doesn't overshoot. */
export function monotoneSlope(wanted: number, rise: number, span: number): number {
  const most = (3 * rise) / span;
  return Math.min(Math.max(0, most), Math.max(Math.min(0, most), wanted));
}
