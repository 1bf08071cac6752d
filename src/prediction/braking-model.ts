import type { Vector3 } from 'three';
import type { History } from '../history/history.js';
import { MOVING, type ObservedStop, readStop } from './observed-stop.js';

/** m/s below which a body is at rest. */
const REST = 0.02;
const KEPT = 8;

type Remainder = 'distances' | 'times';

export interface StopEstimate {
  distance: number;
  time: number;
  confidence: number;
}

/**
 * Learns how an unknown controller stops, by keeping the stops that it has made. It assumes no law: a stop's
 * length is a local power-law fit to theirs, and its course has the shape of the one nearest in speed.
 */
export class BrakingModel {
  readonly state = {
    /** Newest first. */
    stops: [] as ObservedStop[],
    /** By what share the last estimates were out, when their stops came. */
    error: 0.25,
    moving: false,
    resting: 0,
    /** m/s before the present slowing began. */
    cruise: 0,
    /** m/s now. */
    speed: 0,
    /** Seconds for which it has been slowing. */
    slowing: 0,
  };

  /** Call with each new sample of a body on the ground. */
  update(history: History, { x, z }: Vector3): void {
    const { state } = this;
    const speed = Math.sqrt(x * x + z * z);
    const { span } = history.back(0);
    const slows = speed < state.speed * (1 - 0.2 * span);
    state.speed = speed;
    state.slowing = slows && speed < 0.97 * state.cruise ? state.slowing + span : 0;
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
    const offset = (stop: ObservedStop): number => Math.log(stop.speeds[0] / Math.max(release, REST));
    const nearest = stops.reduce((a, b) => (Math.abs(offset(b)) < Math.abs(offset(a)) ? b : a));
    const away = offset(nearest);
    const shares = followsSpeed(stops) ? [1, 0.8, 0.6, 0.45, 0.3] : [1];
    const faster = shares.length > 1 && stops.every((stop) => offset(stop) < -0.1);
    const along = (remainder: Remainder): number => {
      const points = stops.flatMap((stop) =>
        shares.map((share) => ({
          x: offset(stop) + Math.log(share),
          y: Math.log(stop[remainder][0] * shareAt(stop, remainder, share) + 1e-6),
        })),
      );
      const whole = faster
        ? nearest[remainder][0] * shareBeyond(nearest, remainder, Math.exp(-away))
        : Math.exp(fitAtZero(points));
      return release > 0 ? whole * shareAt(nearest, remainder, speed / release) : 0;
    };
    target.distance = along('distances');
    target.time = along('times');
    target.confidence =
      Math.max(0, 1 - 2 * this.state.error) / (1 + away * away) / (gentle.length > 0 ? 1 : 2);
    return true;
  }
}

/** The share of a stop that is left at a share of the speed it began from. */
function shareAt(stop: ObservedStop, remainder: Remainder, share: number): number {
  const { speeds } = stop;
  const values = stop[remainder];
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
function shareBeyond(stop: ObservedStop, remainder: Remainder, share: number): number {
  const [high, low] = [shareAt(stop, remainder, 0.7), shareAt(stop, remainder, 0.49)];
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
function followsSpeed(stops: ObservedStop[]): boolean {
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
