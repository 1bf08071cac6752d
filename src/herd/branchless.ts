// `Math.min` and `Math.max` branch. Among neighbours those branches go either way at random, and cost more
// than all the arithmetic round them.

export const positive = (value: number): number => 0.5 * (value + Math.abs(value));

/** The nearest value from −1 to 1. */
export const withinOne = (value: number): number => 0.5 * (Math.abs(value + 1) - Math.abs(value - 1));
