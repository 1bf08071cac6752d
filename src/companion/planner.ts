import { InputError, unknownName } from '../settings/input-error.js';

/** By name. A latch or other yes-or-no fact is 1 or 0. */
export type Facts = Readonly<Record<string, number>>;
export type Conditions = Readonly<Record<string, boolean>>;

export interface PlannerFact<Context> {
  /** Is given the facts that are declared before it. */
  read(context: Context, facts: Facts): number | boolean;
  /** Makes it a moving average, which takes this share of the reading at each decision tick. */
  smoothing?: number;
  /** Makes it a latch, which turns on past `on`, and off past `off` the other way. */
  latch?: { readonly on: number; readonly off: number };
}

export interface Goal {
  priority: number;
  /** The score is the priority times this. At 0 the goal is out of the running. */
  factor(facts: Facts): number;
  /** The facts that it would bring about and keep so. */
  wants: Conditions;
  /** It takes over as soon as it outscores the rest, whatever bonus or running action they have. */
  critical?: boolean;
}

export interface PlannerAction<Context> {
  needs?: Conditions;
  gives: Conditions;
  /** The cheapest plan is chosen. The default is 1. */
  cost?: number;
  /** Called at each decision tick while it is the plan's next step. True asks not to be cut off just now. */
  run(context: Context): boolean | undefined;
}

export interface PlanningDomain<Context> {
  facts: Record<string, PlannerFact<Context>>;
  goals: Record<string, Goal>;
  actions: Record<string, PlannerAction<Context>>;
}

/** Actions in the longest plan. */
const MAX_STEPS = 6;

/** Reads facts, scores goals, and plans backward from the best to the action that can be taken now. */
export class Planner<Context> {
  state = {
    facts: {} as Record<string, number>,
    /** With the bonus, for the current goal. */
    scores: {} as Record<string, number>,
    goal: '',
    action: null as string | null,
    committed: false,
  };
  bonus = 0;
  /** The first step of the plan last costed. */
  private first: string | null = null;

  constructor(
    readonly repertoire: PlanningDomain<Context>,
    private readonly context: Context,
  ) {
    checkDomain(repertoire);
  }

  /** A decision tick. */
  tick(): void {
    this.read(true);
    this.choose(this.state.committed);
  }

  /** Between ticks, when something has happened. */
  replan(): void {
    this.read(false);
    this.choose(false);
  }

  act(): void {
    const { state } = this;
    state.committed = this.repertoire.actions[state.action ?? '']?.run(this.context) === true;
  }

  private read(ticks: boolean): void {
    const { facts } = this.state;
    for (const name in facts) if (!(name in this.repertoire.facts)) delete facts[name];
    for (const name in this.repertoire.facts) {
      const fact = this.repertoire.facts[name];
      const value = Number(fact.read(this.context, facts));
      if (!Number.isFinite(value))
        throw new InputError(`facts.${name}: expected a finite number, got ${value}`);
      const before = facts[name];
      if (fact.latch) {
        const sign = fact.latch.on <= fact.latch.off ? 1 : -1;
        facts[name] =
          sign * value < sign * fact.latch.on ? 1 : sign * value > sign * fact.latch.off ? 0 : (before ?? 0);
      } else if (fact.smoothing === undefined || before === undefined) facts[name] = value;
      else if (ticks) facts[name] += fact.smoothing * (value - before);
    }
  }

  private choose(committed: boolean): void {
    const { state } = this;
    const { goals } = this.repertoire;
    let best = '';
    let bestAction: string | null = null;
    let bestRank = -Infinity;
    const wasCritical = goals[state.goal]?.critical;
    let most = 0;
    for (const name in state.scores) if (!(name in goals)) delete state.scores[name];
    for (const name in goals) {
      state.scores[name] = goals[name].priority * goals[name].factor(state.facts);
      most = Math.max(most, state.scores[name]);
    }
    for (const name in goals) {
      const score = state.scores[name];
      if (!(score > 0)) continue;
      const isCurrent = name === state.goal;
      if (isCurrent) state.scores[name] += this.bonus;
      const action = this.cost(goals[name].wants, MAX_STEPS, true) < Infinity ? this.first : null;
      // In tiers: what can't be acted on; the rest; a running action; an interrupt.
      const interrupts = goals[name].critical && score === most && !wasCritical;
      const tier = !action ? 0 : interrupts ? 3 : isCurrent && committed ? 2 : 1;
      const rank = tier * 1e6 + state.scores[name] + (isCurrent ? 1e-7 : 0);
      if (rank <= bestRank) continue;
      best = name;
      bestAction = action;
      bestRank = rank;
    }
    if (best !== state.goal || bestAction !== state.action) state.committed = false;
    state.goal = best;
    state.action = bestAction;
  }

  /** Of bringing conditions about. Those of a goal are kept up, so they need an action even while they hold. */
  private cost(conditions: Conditions, steps: number, keepsUp: boolean): number {
    let total = 0;
    let first: string | null = null;
    for (let pass = 0; pass < (keepsUp ? 2 : 1) && !first; pass++) {
      for (const fact in conditions) {
        if (pass === 0 && Boolean(this.state.facts[fact]) === conditions[fact]) continue;
        const cost = this.costOfOne(fact, conditions[fact], steps);
        if (pass === 1 && cost === Infinity) continue;
        total += cost;
        first ??= this.first;
      }
    }
    this.first = first;
    return total;
  }

  private costOfOne(fact: string, value: boolean, steps: number): number {
    const { actions } = this.repertoire;
    let least = Infinity;
    let first: string | null = null;
    for (const name in actions) {
      const { gives, needs, cost = 1 } = actions[name];
      if (steps === 0 || gives[fact] !== value) continue;
      const total = cost + (needs ? this.cost(needs, steps - 1, false) : 0);
      if (total >= least) continue;
      least = total;
      first = (needs && this.first) || name;
    }
    this.first = first;
    return least;
  }
}

function checkDomain<Context>({ facts, goals, actions }: PlanningDomain<Context>): void {
  const need = (ok: boolean, place: string, expected: string): void => {
    if (!ok) throw new InputError(`${place}: expected ${expected}`);
  };
  const known = (place: string, conditions: Conditions | undefined): void => {
    need(typeof conditions === 'object' && conditions !== null, place, 'facts, such as { near: true }');
    const stray = Object.keys(conditions ?? {}).find((name) => !Object.hasOwn(facts, name));
    if (stray !== undefined)
      throw new InputError(`${place}: ${unknownName('fact', stray, Object.keys(facts))}`);
  };
  for (const [name, fact] of Object.entries(facts))
    need(typeof fact?.read === 'function', `facts.${name}.read`, 'a function');
  for (const [name, goal] of Object.entries(goals)) {
    need(goal?.priority >= 0 && goal.priority <= 1e4, `goals.${name}.priority`, 'a number from 0 to 10000');
    need(typeof goal.factor === 'function', `goals.${name}.factor`, 'a function');
    known(`goals.${name}.wants`, goal.wants);
  }
  for (const [name, action] of Object.entries(actions)) {
    need(typeof action?.run === 'function', `actions.${name}.run`, 'a function');
    known(`actions.${name}.needs`, action.needs ?? {});
    known(`actions.${name}.gives`, action.gives);
  }
}
