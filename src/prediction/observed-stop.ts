import type { History } from '../history/history.js';

/** m/s from below which a stop teaches nothing. */
export const MOVING = 0.3;
/** Seconds over which a speed is taken while looking for the cruise, and for which the cruise is then fitted. */
const SPAN = 0.1;
const CRUISE = 0.2;
/** Metres of scatter in the positions beyond which the shape of a stop's beginning can't be told. */
const COARSE = 0.001;

/** A stop that was seen: what was left of it at each speed, fastest first. The first entry is the release. */
export interface ObservedStop {
  speeds: number[];
  distances: number[];
  times: number[];
  /** It was over almost at once, as against a wall. */
  abrupt: boolean;
}

/** A sample, as seconds and metres before the newest. */
interface StopSample {
  age: number;
  remaining: number;
}

/** Reads the stop that has just ended. It works from positions, since logs round them and speeds magnify that. */
export function readStop(history: History): ObservedStop | null {
  const rest = history.back(0);
  const samples = Array.from({ length: history.count }, (_, i): StopSample => {
    const { time, x, z } = history.back(i);
    return { age: rest.time - time, remaining: Math.hypot(x - rest.x, z - rest.z) };
  });
  const arrival =
    samples.findLast(
      ({ remaining }, i) =>
        remaining < 1e-3 && samples.slice(0, i).every((sample) => sample.remaining < 1e-3),
    )?.age ?? 0;
  const speedBefore = (age: number): number =>
    (remainingAt(samples, age + SPAN) - remainingAt(samples, age)) / SPAN;
  // Going back, the cruise is where the speed has all but ceased to grow.
  const top = samples.find(({ age }) => {
    const speed = speedBefore(age);
    const gain = Math.max(speedBefore(age + SPAN) - speed, (speedBefore(age + 2 * SPAN) - speed) / 2);
    return speed > MOVING && gain < (0.1 * SPAN * speed) / Math.max(SPAN, age - arrival);
  });
  if (!top) return null;

  const { speed, at, scatter } = fitCruise(samples, top.age + SPAN / 2);
  const release =
    findRelease(
      samples.filter(({ age }) => age < top.age + SPAN / 2),
      at,
      scatter,
    ) ?? top.age;
  // A tap has no cruise, and then its peak is all there is.
  const peak = speedBefore(top.age);
  const tapped = speed < 0.9 * peak;
  const time = Math.max(0, (tapped ? top.age : release) - arrival);
  const distance = tapped ? top.remaining : Math.max(0, at(release));
  const stop: ObservedStop = {
    speeds: [tapped ? peak : speed],
    distances: [distance],
    times: [time],
    abrupt: speedBefore(arrival) > 0.6 * peak,
  };

  const stride = Math.ceil((100 * scatter) / (samples[1].age * stop.speeds[0]) + 1e-9);
  for (let i = samples.findLastIndex(({ age }) => age <= time + arrival); i >= stride; i -= stride) {
    const [from, to] = [samples[i], samples[i - stride]];
    const slower = (from.remaining - to.remaining) / (from.age - to.age);
    if (slower <= 0 || slower > 0.95 * stop.speeds[stop.speeds.length - 1]) continue;
    stop.speeds.push(slower);
    stop.distances.push((from.remaining + to.remaining) / 2);
    stop.times.push(Math.max(0, (from.age + to.age) / 2 - arrival));
  }
  return stop;
}

function remainingAt(samples: StopSample[], age: number): number {
  const older = samples.findIndex((sample) => sample.age >= age);
  if (older <= 0) return samples.at(older)?.remaining ?? 0;
  const [a, b] = [samples[older - 1], samples[older]];
  return a.remaining + ((b.remaining - a.remaining) * (age - a.age)) / (b.age - a.age);
}

/** The straight line through the samples before `age`, and their scatter about it. */
function fitCruise(
  samples: StopSample[],
  age: number,
): { speed: number; scatter: number; at(age: number): number } {
  const first = Math.max(
    0,
    Math.min(samples.length - 2, samples.findLastIndex((sample) => sample.age < age) + 1),
  );
  const cruise = samples.slice(first).filter((sample, i) => i < 2 || sample.age < age + CRUISE);
  const mean = (value: (sample: StopSample) => number): number =>
    cruise.reduce((sum, sample) => sum + value(sample), 0) / cruise.length;
  const [midAge, midRemaining] = [mean((sample) => sample.age), mean((sample) => sample.remaining)];
  const speed =
    mean((sample) => (sample.age - midAge) * (sample.remaining - midRemaining)) /
    mean((sample) => (sample.age - midAge) ** 2);
  const at = (when: number): number => midRemaining + speed * (when - midAge);
  return { speed, at, scatter: Math.sqrt(mean((sample) => (sample.remaining - at(sample.age)) ** 2)) };
}

/**
 * The age of the release. The ground lost to the cruise since then grows as a power of time: 2 if the brakes
 * bite at once, and 3 if they come on smoothly. Three samples that are clear of the scatter tell which.
 */
function findRelease(
  samples: StopSample[],
  cruiseAt: (age: number) => number,
  scatter: number,
): number | null {
  const clear: { age: number; lost: number }[] = [];
  for (const { age, remaining } of samples.toReversed()) {
    const lost = remaining - cruiseAt(age);
    if (lost > Math.max(5e-4, 12 * scatter, 2.5 * (clear.at(-1)?.lost ?? 0))) clear.push({ age, lost });
  }
  if (clear.length < 2) return null;
  const fits = (scatter > COARSE || clear.length < 3 ? [2] : [1, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3]).map(
    (power) => {
      const [first, second = first] = clear
        .slice(1, 3)
        .map(
          ({ age, lost }, k) =>
            clear[k].age + (clear[k].age - age) / ((lost / clear[k].lost) ** (1 / power) - 1),
        );
      return { age: first, misfit: Math.abs(second - first) };
    },
  );
  return fits.reduce((a, b) => (b.misfit < a.misfit ? b : a)).age;
}
