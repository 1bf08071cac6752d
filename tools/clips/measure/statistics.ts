export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** Of an odd number of values. */
export const median = (values: number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1];

export const rounded = (value: number): number => Number(value.toFixed(2));
