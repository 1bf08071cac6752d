import fc from 'fast-check';
import { SETTINGS } from '../../src/character/settings.ts';
import { isSetting } from '../../src/settings/declare.ts';
import { FLOOR, toward } from '../support/scenes.js';

/** `CASES=20` tries twenty times as many cases as CI does, and `SEED` tries other ones. */
export const runs = (count) => ({
  numRuns: Math.ceil(count * Number(process.env.CASES ?? 1)),
  seed: Number(process.env.SEED ?? 1),
  endOnFailure: !process.env.SHRINK,
});

/** Even over the range, where `fc.double` would favour the numbers next to zero. */
export const within = (min, max) =>
  fc.integer({ min: 0, max: 1000 }).map((step) => Math.min(max, min + ((max - min) * step) / 1000));
const triple = (...ranges) => fc.tuple(...ranges.map((range) => within(...range)));

/** Any values that a declaration allows, its very ends included. About half are left at their defaults. */
export function valuesOf(entry) {
  if (!isSetting(entry)) {
    const all = Object.entries(entry).map(([name, inner]) => {
      const values = valuesOf(inner);
      return [name, isSetting(inner) ? fc.option(values, { nil: undefined, freq: 2 }) : values];
    });
    return fc.record(Object.fromEntries(all), { noNullPrototype: true });
  }
  if (entry.kind === 'toggle') return fc.boolean();
  if (entry.kind === 'choice') return fc.constantFrom(...entry.choices);
  const { min, max } = entry;
  const byRatio = min > 0 ? within(0, 1).map((share) => Math.min(max, min * (max / min) ** share)) : null;
  return fc.oneof(fc.constantFrom(min, max), within(min, max), byRatio ?? within(min, max));
}

export const presets = fc
  .tuple(valuesOf(SETTINGS), fc.constantFrom('blend', 'matching'))
  .map(([preset, animator]) => ({ ...preset, animation: { ...preset.animation, animator } }));

const boxes = fc.record({
  center: triple([-10, 10], [-0.5, 2], [-10, 10]),
  size: triple([0.05, 6], [0.05, 3], [0.05, 6]),
  rotation: fc.oneof(triple([0, 0], [0, 180], [0, 0]), triple([-70, 70], [0, 180], [-70, 70])),
});
const pools = fc.record({
  center: triple([-8, 8], [0, 1], [-8, 8]),
  size: triple([2, 30], [0.2, 8], [2, 30]),
});

/** All of it is below `ABOVE`. */
export const levels = fc.record({
  boxes: fc.array(boxes, { maxLength: 25, size: 'max' }).map((some) => [FLOOR, ...some]),
  water: fc.array(pools, { maxLength: 1 }),
});
export const ABOVE = [0, 7, 0];

export const platforms = fc.array(
  fc
    .tuple(boxes, triple([-5, 5], [0, 2], [-5, 5]), within(1, 8), within(-180, 180))
    .map(([box, travel, period, spin]) => ({ ...box, travel, period, spin })),
  { maxLength: 2 },
);

/** With `face` in radians or degrees alike, since any number is a yaw. */
export const inputs = fc.record({
  move: fc.oneof(
    fc.constant([0, 0]),
    within(0, 360).map((yaw) => toward(yaw)),
    fc.tuple(within(0, 360), within(0, 1.5)).map(([yaw, length]) => toward(yaw, length)),
  ),
  pitch: within(-1, 1),
  jump: fc.boolean(),
  sprint: fc.boolean(),
  glide: fc.nat(4).map((draw) => draw === 0),
  face: fc.option(within(-400, 400), { freq: 2 }),
});

/** Seconds: hit-stops, the usual rates, uneven frames, and a hidden tab. */
export const timeSteps = fc.oneof(
  { arbitrary: fc.constantFrom(1 / 30, 1 / 60, 1 / 120, 1 / 144), weight: 3 },
  { arbitrary: within(0, 0.1), weight: 3 },
  fc.constantFrom(0, 1e-9, 5),
);

/** Inputs, each held for some frames. */
export const plays = fc.array(
  fc.record({ input: inputs, steps: fc.array(timeSteps, { minLength: 1, maxLength: 20, size: 'max' }) }),
  { minLength: 3, maxLength: 10 },
);

export const points = triple([-9, 9], [0, 0], [-9, 9]);
