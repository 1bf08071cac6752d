import { type Preset, resolvePreset } from '../../character/settings.js';
import { readLevel } from '../../take/level.js';
import { LevelInstance } from '../../take/level-instance.js';
import type { Take } from '../../take/take.js';
import { ROOM } from './room.js';
import { ROUTES } from './routes.js';
import {
  type Contender,
  type EventKind,
  recordRoute,
  runTrial,
  trialTake,
  type YieldTrial,
} from './trial.js';

export interface Design {
  /** How many seeds are run. */
  seeds: number;
  /** The first of them. */
  firstSeed: number;
  /** Degrees: the standard deviation of the stick's direction. */
  noise: number;
  /** Proximity's, in metres. */
  radii: readonly number[];
  preset?: Preset;
}

/** The defaults were tuned on seeds below 1000. */
export const DESIGN: Design = { seeds: 8, firstSeed: 1001, noise: 0, radii: [0.8, 1, 1.5, 2, 2.5, 3] };

export interface Run extends YieldTrial, Contender {
  route: string;
  seed: number;
}

/** One policy on one route. All but the seconds are counts. */
export interface ExperimentRow extends Contender {
  route: string;
  runs: number;
  /** Runs whose companion-free route clears the companion. */
  clearRuns: number;
  needlessRuns: number;
  blockedSeconds: number;
  retreats: number;
  redirected: number;
  abandoned: number;
  cameraCrossings: number;
  deflections: number;
}

export function contendersOf({ radii }: Design): Contender[] {
  return [
    { policy: 'none' },
    ...radii.map((radius) => ({ policy: 'proximity', radius }) as const),
    { policy: 'passage' },
  ];
}

export function labelOf({ policy, radius }: Contender): string {
  return policy === 'none' ? 'never yields' : policy === 'proximity' ? `proximity ${radius} m` : policy;
}

/** Makes the runs one by one, so that a page can draw between them. */
export function* runsOf(design: Design, contenders = contendersOf(design)): Generator<Run> {
  const settings = resolvePreset(design.preset);
  const stage = new LevelInstance(readLevel(ROOM));
  for (const [i, { name }] of ROUTES.entries()) {
    for (let seed = design.firstSeed; seed < design.firstSeed + design.seeds; seed++) {
      const recording = recordRoute(i, seed, (design.noise * Math.PI) / 180, settings, stage);
      for (const contender of contenders)
        yield { route: name, seed, ...contender, ...runTrial(recording, contender, stage) };
    }
  }
}

/** The take that plays a run again. */
export function takeOf(run: Run, { noise, preset }: Design): Take {
  const route = ROUTES.findIndex(({ name }) => name === run.route);
  return trialTake(recordRoute(route, run.seed, (noise * Math.PI) / 180, resolvePreset(preset)), run);
}

export function tabulate(runs: readonly Run[]): ExperimentRow[] {
  const groups = new Map<string, Run[]>();
  for (const run of runs) {
    const key = `${run.route} ${labelOf(run)}`;
    groups.set(key, [...(groups.get(key) ?? []), run]);
  }
  return [...groups.values()].map((group) => {
    const { route, policy, radius } = group[0];
    const events = group.flatMap((run) => run.events);
    const count = (wanted: EventKind): number => events.filter(({ kind }) => kind === wanted).length;
    return {
      route,
      policy,
      radius,
      runs: group.length,
      clearRuns: group.filter((run) => run.clearance >= 0).length,
      needlessRuns: group.filter((run) => run.events.some(({ kind }) => kind === 'needless retreat')).length,
      blockedSeconds: group.reduce((sum, run) => sum + run.blocked, 0),
      retreats: count('retreat') + count('needless retreat'),
      redirected: count('redirected'),
      abandoned: count('abandoned'),
      cameraCrossings: count('camera crossing'),
      deflections: count('deflected'),
    };
  });
}

/** The radius with the fewest needless retreats, of those that block no longer than passage; or else the least blocking. */
export function fairRival(
  rows: readonly ExperimentRow[],
): Record<'passage' | 'rival', Contender & { needless: number; blocked: number }> {
  const totalOf = ({ policy, radius }: Contender): Contender & { needless: number; blocked: number } => {
    const own = rows.filter((row) => row.policy === policy && row.radius === radius);
    const sum = (key: 'needlessRuns' | 'blockedSeconds'): number =>
      own.reduce((total, row) => total + row[key], 0);
    return { policy, radius, needless: sum('needlessRuns'), blocked: sum('blockedSeconds') };
  };
  const passage = totalOf({ policy: 'passage' });
  const excess = ({ blocked }: typeof passage): number => Math.max(0, blocked - passage.blocked);
  const rivals = rows.filter(({ policy }) => policy === 'proximity').map(totalOf);
  return { passage, rival: rivals.sort((a, b) => excess(a) - excess(b) || a.needless - b.needless)[0] };
}
