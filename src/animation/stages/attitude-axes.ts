import type { Vector2 } from 'three';
import type { AttitudeLimits } from '../../movement/limits.js';
import type { PathSignals } from '../../prediction/signals.js';

/** Places an attitude in −1…1 by what the movement can do, so that no blend space knows a speed or a drag. */
export function scaleAttitude(
  { yawRate, pitch }: PathSignals,
  limits: AttitudeLimits,
  target: Vector2,
): void {
  const off = pitch - limits.level;
  target.x = Math.min(1, Math.max(-1, yawRate / limits.yawRate));
  target.y = Math.min(
    1,
    Math.max(-1, off / (off < 0 ? limits.level - limits.down : limits.up - limits.level)),
  );
}
