/** Returns a measured value, and prints it when FIGURES is set, for docs/figures.md. */
export function figure(name, value) {
  if (process.env.FIGURES) process.stdout.write(`FIGURE ${name}: ${Number(value.toPrecision(3))}\n`);
  return value;
}
