import type { ExtrapolationError } from '../analysis/extrapolation.js';
import type { Frame, PathFrame } from '../take/frame.js';

const MAX_EVENTS = 12;

function point(values: readonly number[]): string {
  return `[${values.map((value) => (Math.abs(value) < 5e-4 ? 0 : value).toFixed(3)).join(', ')}]`;
}

export function summarisePath(frames: readonly PathFrame[]): string[] {
  const last = frames[frames.length - 1];
  const most = (value: (frame: PathFrame) => number): number =>
    frames.reduce((best, frame) => Math.max(best, value(frame)), 0);
  const speed = most(({ velocity }) => Math.hypot(velocity[0], velocity[2]));
  return [
    `${frames.length} frames over ${(last.t - frames[0].t).toFixed(2)} s, at up to ${speed.toFixed(2)} m/s`,
    `Lean up to ${most(({ lean }) => lean).toFixed(1)}° left and ${most(({ lean }) => -lean).toFixed(1)}° right`,
    `Ends at ${point(last.position)}, facing ${last.facing.toFixed(1)}°`,
  ];
}

/** A line for each change of mode and each stop. */
export function summariseEvents(frames: readonly Frame[]): string[] {
  const resting = ({ mode, velocity }: Frame): boolean => mode === 'ground' && Math.hypot(...velocity) === 0;
  const events = frames.slice(1).flatMap((frame, i) => {
    const before = frames[i];
    const event =
      frame.mode !== before.mode
        ? `${before.mode} to ${frame.mode}`
        : resting(frame) && !resting(before) && 'stops';
    return event ? `${frame.t.toFixed(2).padStart(8)} s  ${event} at ${point(frame.position)}` : [];
  });
  const more = events.length - MAX_EVENTS;
  return more > 0 ? [...events.slice(0, MAX_EVENTS), `  and ${more} more`] : events;
}

export function summariseExtrapolation(errors: readonly ExtrapolationError[]): string[] {
  const parts = errors.flatMap(({ ahead, mean }) =>
    mean === null ? [] : `${(100 * mean).toFixed(1)} cm at ${ahead} s`,
  );
  return parts.length > 0
    ? [`Extrapolated from history alone, it is out by a mean of ${parts.join(', ')}`]
    : [];
}

/** A line for the companion and one for the herd, if the take has them. */
export function summariseParticipants(frames: readonly Frame[]): string[] {
  const { companion, herd } = frames[frames.length - 1];
  const lines: string[] = [];
  if (companion) {
    const goals = frames.filter((frame, i) => frame.companion?.goal !== frames[i - 1]?.companion?.goal);
    const told = goals
      .slice(0, MAX_EVENTS)
      .map(({ t, companion }) => `${companion?.goal} from ${t.toFixed(2)} s`);
    const yields = frames.filter(
      (frame, i) => frame.companion?.retreatPoint && !frames[i - 1]?.companion?.retreatPoint,
    );
    lines.push(
      `The companion: ${told.join(', ')}; times it gave way: ${yields.length}; ends at ${point(companion.position)}`,
    );
  }
  if (herd?.length) {
    const mean = (value: (elk: readonly number[]) => number): number =>
      herd.reduce((sum, elk) => sum + value(elk), 0) / herd.length;
    const middle = point([mean(([x]) => x), mean(([, z]) => z)]);
    lines.push(
      `The herd of ${herd.length} ends round ${middle}, at ${mean(([, , vx, vz]) => Math.hypot(vx, vz)).toFixed(2)} m/s`,
    );
  }
  return lines;
}
