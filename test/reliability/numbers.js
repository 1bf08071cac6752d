/** Throws unless every number in some plain data is finite. */
export function expectFinite(data, place = `at ${data?.t}`) {
  if (typeof data === 'number' && !Number.isFinite(data)) throw new Error(`${place} is ${data}`);
  if (typeof data === 'object' && data !== null)
    for (const [key, inner] of Object.entries(data)) expectFinite(inner, `${place}: ${key}`);
}

/** Throws unless two pieces of plain data are the same, but for `tolerance` in each number. */
export function expectNear(actual, expected, tolerance, place = '') {
  if (typeof actual === 'object' && typeof expected === 'object' && actual && expected) {
    for (const key of Object.keys({ ...actual, ...expected }))
      expectNear(actual[key], expected[key], tolerance, `${place}.${key}`);
  } else if (
    typeof expected === 'number' ? !(Math.abs(actual - expected) <= tolerance) : actual !== expected
  ) {
    throw new Error(`${place} is ${JSON.stringify(actual)}, and not ${JSON.stringify(expected)}`);
  }
}
