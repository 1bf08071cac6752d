import { MOVEMENT, type MovementSettings } from '../../movement/settings.js';
import { LEG } from './clip-range.js';
import type { Database } from './database.js';

/** m/s, at the database's size, from which a gait is a run. */
const RUNNING = 2.2;
/** The quantiles of the data that are taken. A stroll to a halt says nothing of how hard the actor can brake. */
const QUANTILE = { run: 0.5, sprint: 0.97, change: 0.75 };

function quantile(values: readonly number[], share: number): number | undefined {
  return values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
}

/**
 * Movement settings that ask only for what the actor did, on an avatar with legs of this length. What the data
 * has no example of is left out.
 */
export function fitMovement(
  { coverage: { paces, starts, stops, flight } }: Database,
  legLength: number = LEG,
  gravity: number = MOVEMENT.gravity.initial,
): Partial<MovementSettings> {
  const scale = legLength / LEG;
  const runs = paces.filter((pace) => pace > RUNNING);
  const firm = (changes: { rate: number }[]): number | undefined =>
    quantile(
      changes.map(({ rate }) => rate),
      QUANTILE.change,
    );
  const sized = {
    runSpeed: quantile(runs.length > 0 ? runs : paces, QUANTILE.run),
    sprintSpeed: quantile(runs.length > 0 ? runs : paces, QUANTILE.sprint),
    acceleration: firm(starts) ?? firm(stops),
    braking: firm(stops) ?? firm(starts),
  };
  const fitted: Record<string, number> = {};
  const set = (name: keyof typeof sized | 'brakingFriction' | 'jumpSpeed', value: number): void => {
    fitted[name] = Math.min(MOVEMENT[name].max, Math.max(MOVEMENT[name].min, Number(value.toFixed(2))));
  };
  for (const [name, value] of Object.entries(sized))
    if (value !== undefined) set(name as keyof typeof sized, value * scale);
  if (sized.braking !== undefined) set('brakingFriction', 0);
  if (flight > 0) set('jumpSpeed', (gravity * flight) / 2);
  return fitted;
}
