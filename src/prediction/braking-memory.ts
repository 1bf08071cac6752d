import type { History } from '../history/history.js';

/** m/s: below the first a body is at rest, and a stop from below the second teaches nothing. */
const REST = 0.02;
const MOVING = 0.3;
/** Seconds of steady speed that mark the beginning of a stop. */
const PLATEAU = 0.12;
const KEPT = 8;

type Left = 'distances' | 'times';

/** A stop that was seen: what was left of it at each speed, fastest first. The first entry is the release. */
export interface SeenStop {
  speeds: number[];
  distances: number[];
  times: number[];
  /** It lost most of its speed in one frame, as against a wall. */
  abrupt: boolean;
}

export interface StopEstimate {
  distance: number;
  time: number;
  confidence: number;
}

/**
 * Learns how an unknown controller stops, by keeping the stops that it has made. It assumes no law: a stop's
 * length is a local power-law fit to theirs, and its course has the shape of the one nearest in speed.
 */
export class BrakingMemory {
  readonly state = {
    /** Newest first. */
    stops: [] as SeenStop[],
    /** By what share the last estimates were out, when their stops came. */
    error: 0.25,
    moving: false,
    resting: 0,
    /** The speed before the present slowing began, and for how long that has gone on. */
    cruise: 0,
    slowing: 0,
  };

  /** Call with each new sample of a body on the ground. */
  update(history: History): void {
    const { state } = this;
    const speed = speedAt(history, 0);
    const { span } = history.back(0);
    const slows = history.count > 2 && speed < speedAt(history, 1) * (1 - 0.2 * span);
    state.slowing = slows ? state.slowing + span : 0;
    if (!slows) state.cruise = speed;
    if (speed > MOVING) state.moving = true;
    // A reversal passes through rest too, but doesn't stay there.
    state.resting = speed > REST ? 0 : state.resting + span;
    if (!state.moving || state.resting < 0.06) return;
    state.moving = false;
    const stop = readStop(history);
    if (!stop) return;
    const guess = { distance: 0, time: 0, confidence: 0 };
    if (!stop.abrupt && this.estimate(stop.speeds[0], stop.speeds[0], guess)) {
      const miss = Math.abs(guess.distance - stop.distances[0]) / Math.max(0.2, stop.distances[0]);
      state.error += (Math.min(1, miss) - state.error) * 0.6;
    }
    state.stops = [stop, ...state.stops].slice(0, KEPT);
  }

  /** What is left at `speed` of a stop that began at `release`. False until it has seen a stop. */
  estimate(speed: number, release: number, target: StopEstimate): boolean {
    const gentle = this.state.stops.filter(({ abrupt }) => !abrupt);
    const stops = gentle.length > 0 ? gentle : this.state.stops;
    if (stops.length === 0) return false;
    const offset = (stop: SeenStop): number => Math.log(stop.speeds[0] / Math.max(release, REST));
    const nearest = stops.reduce((a, b) => (Math.abs(offset(b)) < Math.abs(offset(a)) ? b : a));
    const away = offset(nearest);
    const shares = followsSpeed(stops) ? [1, 0.8, 0.6, 0.45, 0.3] : [1];
    const faster = shares.length > 1 && stops.every((stop) => offset(stop) < -0.1);
    const along = (left: Left): number => {
      const points = stops.flatMap((stop) =>
        shares.map((share) => ({
          x: offset(stop) + Math.log(share),
          y: Math.log(stop[left][0] * shareAt(stop, left, share) + 1e-6),
        })),
      );
      const whole = faster
        ? nearest[left][0] * shareBeyond(nearest, left, Math.exp(-away))
        : Math.exp(fitAtZero(points));
      return release > 0 ? whole * shareAt(nearest, left, speed / release) : 0;
    };
    target.distance = along('distances');
    target.time = along('times');
    target.confidence =
      Math.max(0, 1 - 2 * this.state.error) / (1 + away * away) / (gentle.length > 0 ? 1 : 2);
    return true;
  }
}

function speedAt(history: History, steps: number): number {
  const { vx, vz } = history.back(steps);
  return Math.sqrt(vx * vx + vz * vz);
}

/** Reads the stop that has just ended, backward to the speed that it began from. */
function readStop(history: History): SeenStop | null {
  let top = 0;
  for (let i = 1; i + 1 < history.count; i++) {
    if (speedAt(history, i) > speedAt(history, top) * 1.003 + 0.002) top = i;
    else if (history.back(top).time - history.back(i).time > PLATEAU && speedAt(history, top) > MOVING) break;
  }
  const release = speedAt(history, top);
  if (release < MOVING) return null;
  const stop: SeenStop = { speeds: [], distances: [], times: [], abrupt: false };
  let distance = 0;
  let time = 0;
  for (let i = 0; i < top; i++) {
    const { span } = history.back(i);
    const speed = speedAt(history, i);
    stop.abrupt ||= speedAt(history, i + 1) - speed > release * 0.6;
    if (speed <= REST / 10) continue;
    const keep = i < top - 1 && speed > (stop.speeds[0] ?? 0) * 1.05 && speed < release * 0.95;
    if (keep) prepend(stop, speed, distance + (speed * span) / 2, time + span / 2);
    distance += speed * span;
    time += span;
  }
  const late = top > 3 ? releaseDelay(history, top) : 0;
  prepend(stop, release, Math.max(0, distance - release * late), time - late);
  return stop;
}

/**
 * Seconds from the start of the first slow frame to the release. The distance lost since a release grows as
 * a power of time: 2 if the brakes bite at once, and 3 if they come on smoothly. Three frames tell which.
 */
function releaseDelay(history: History, top: number): number {
  const spans = [1, 2, 3].map((k) => history.back(top - k).span);
  const lost = [0, 0, 0];
  for (let k = 0; k < 3; k++) {
    lost[k] =
      (lost[k - 1] ?? 0) + Math.max(1e-9, speedAt(history, top) - speedAt(history, top - 1 - k)) * spans[k];
  }
  const fits = [1.5, 1.75, 2, 2.25, 2.5, 2.75, 3].map((power) => {
    const [first, second] = [0, 1].map((k) => spans[k + 1] / ((lost[k + 1] / lost[k]) ** (1 / power) - 1));
    return { since: first, misfit: Math.abs(second - spans[1] - first) };
  });
  const { since } = fits.reduce((a, b) => (b.misfit < a.misfit ? b : a));
  return spans[0] - Math.min(spans[0] + 0.02, since);
}

function prepend(stop: SeenStop, speed: number, distance: number, time: number): void {
  stop.speeds.unshift(speed);
  stop.distances.unshift(distance);
  stop.times.unshift(time);
}

/** The share of a stop that is left at a share of the speed it began from. */
function shareAt(stop: SeenStop, left: Left, share: number): number {
  const { speeds } = stop;
  const values = stop[left];
  const speed = share * speeds[0];
  const found = speeds.findIndex((other) => other <= speed);
  if (found === 0 || values[0] <= 0) return Math.min(1, share);
  const slower = found < 0 ? speeds.length : found;
  const [lowSpeed, lowValue] = [speeds[slower] ?? 0, values[slower] ?? 0];
  return (
    (lowValue + ((values[slower - 1] - lowValue) * (speed - lowSpeed)) / (speeds[slower - 1] - lowSpeed)) /
    values[0]
  );
}

/** The same for a speed above the stop's own, by carrying on how each further m/s has lengthened it. */
function shareBeyond(stop: SeenStop, left: Left, share: number): number {
  const [high, low] = [shareAt(stop, left, 0.7), shareAt(stop, left, 0.49)];
  const growth = Math.min(1 / 0.49, Math.max(0.7, (1 - high) / (high - low + 1e-9)));
  const steps = Math.log(share) / Math.log(1 / 0.7);
  return (
    1 + (1 - high) * (Math.abs(growth - 1) < 1e-6 ? steps : (growth * (growth ** steps - 1)) / (growth - 1))
  );
}

/**
 * Whether what is left of a stop depends only on the present speed, as under any law of force. Then the tail
 * of a fast stop stands for a slow one. It doesn't when a controller eases out over a fixed time.
 */
function followsSpeed(stops: SeenStop[]): boolean {
  const fastest = stops.reduce((a, b) => (b.speeds[0] > a.speeds[0] ? b : a));
  return stops.every(({ speeds, distances }) => {
    const tail = fastest.distances[0] * shareAt(fastest, 'distances', speeds[0] / fastest.speeds[0]);
    return Math.abs(tail - distances[0]) <= 0.12 * distances[0];
  });
}

/** A line's height at x = 0, fitted mostly to the points near there. */
function fitAtZero(points: { x: number; y: number }[]): number {
  const nearest = points.reduce((best, { x }) => (Math.abs(x) < Math.abs(best) ? x : best), Infinity);
  const weights = points.map(({ x }) => 1 / (0.03 + (x - nearest) ** 2) ** 2);
  const mean = (value: (point: { x: number; y: number }) => number): number =>
    points.reduce((sum, point, i) => sum + value(point) * weights[i], 0) / weights.reduce((a, b) => a + b);
  const [midX, midY] = [mean(({ x }) => x), mean(({ y }) => y)];
  const slope =
    (mean(({ x, y }) => (x - midX) * (y - midY)) + 1e-6) / (mean(({ x }) => (x - midX) ** 2) + 1e-6);
  return midY - Math.min(3, Math.max(0, slope)) * midX;
}
