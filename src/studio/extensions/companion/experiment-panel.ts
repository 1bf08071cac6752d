import {
  contendersOf,
  DESIGN,
  type Design,
  labelOf,
  type Run,
  runsOf,
  tabulate,
  takeOf,
} from '../../../analysis/experiment/experiment.js';
import { plotOf } from '../../../analysis/experiment/plot.js';
import { COLUMNS, csvOf, verdictOf } from '../../../analysis/experiment/report.js';
import { ROUTES } from '../../../analysis/experiment/routes.js';
import { button, field, heading, make, note, numberBox, numberIn, options, row } from '../../dom.js';
import type { Host } from '../../extension.js';
import { OVER_THE_WALLS } from './scenarios.js';

/** Milliseconds of runs between two chances for the page to draw. */
const SLICE = 40;

/** Runs the yielding experiment under the present settings, and opens any of its events on the timeline. */
export class ExperimentPanel {
  private readonly seeds = numberBox(4, 1, 200, 1);
  private readonly noise = numberBox(0, 0, 45, 1);
  private readonly start = button(
    'Run',
    'Replay every route under every policy',
    () => this.toggle(),
    'primary',
  );
  private readonly status = note(
    'Each route is recorded without the companion, then replayed under each policy.',
  );
  private readonly route = make(
    'select',
    { onchange: () => this.show() },
    ...options(ROUTES.map(({ name }) => name)),
  );
  private readonly policy = make(
    'select',
    { onchange: () => this.show() },
    ...options(contendersOf(DESIGN).map(labelOf).reverse()),
  );
  private readonly plot = make('img', { alt: 'Needless retreats against time blocked' });
  private readonly table = make('table');
  private readonly events = make('div', { id: 'experiment-events' });
  private readonly results = make('div', { hidden: true });
  private pending: Generator<Run> | null = null;
  private design = DESIGN;
  private runs: Run[] = [];

  constructor(
    private readonly host: Host,
    element: HTMLElement,
  ) {
    this.plot.style.width = '100%';
    Object.assign(this.table.style, { borderCollapse: 'separate', borderSpacing: '6px 0' });
    const scroller = make('div', {}, this.table);
    Object.assign(scroller.style, { overflowX: 'auto', whiteSpace: 'nowrap', fontSize: '11px' });
    const save = (name: string, write: typeof csvOf): HTMLElement =>
      button(name, `Save ${name}`, () => host.download(name, write(tabulate(this.runs))));
    this.results.append(
      row(save('yielding.csv', csvOf), save('yielding.svg', plotOf)),
      field('Route', 'Results are never added into one score', this.route),
      this.plot,
      scroller,
      field('Events under', 'Each opens on the timeline', this.policy),
      this.events,
    );
    element.append(
      heading('Yielding experiment'),
      row(
        field('Seeds', 'Runs of each route', this.seeds),
        field('Noise, °', 'Wobble of the stick', this.noise),
        this.start,
      ),
      this.status,
      this.results,
    );
  }

  private toggle(): void {
    const design: Design = {
      ...DESIGN,
      seeds: numberIn(this.seeds),
      noise: numberIn(this.noise),
      preset: this.host.settings,
    };
    this.pending = this.pending ? null : runsOf(design);
    this.start.textContent = this.pending ? 'Stop' : 'Run';
    if (this.pending) this.advance(this.pending, design, []);
    else this.status.textContent = 'Stopped.';
  }

  private advance(pending: Generator<Run>, design: Design, runs: Run[]): void {
    for (const until = performance.now() + SLICE; pending === this.pending; ) {
      const { done, value } = pending.next();
      if (done) {
        this.finish(design, runs);
        return;
      }
      runs.push(value);
      if (performance.now() < until) continue;
      this.status.textContent = `Run ${runs.length} of ${ROUTES.length * design.seeds * contendersOf(design).length}…`;
      setTimeout(() => this.advance(pending, design, runs));
      return;
    }
  }

  private finish(design: Design, runs: Run[]): void {
    this.pending = null;
    this.design = design;
    this.runs = runs;
    this.start.textContent = 'Run';
    this.status.textContent = verdictOf(tabulate(runs));
    this.results.hidden = false;
    this.show();
  }

  private show(): void {
    const runs = this.runs.filter(({ route }) => route === this.route.value);
    const rows = tabulate(runs);
    const line = (tag: 'th' | 'td', cells: string[]): HTMLElement =>
      make('tr', {}, ...cells.map((cell) => make(tag, {}, cell)));
    this.plot.src = `data:image/svg+xml,${encodeURIComponent(plotOf(rows))}`;
    this.table.replaceChildren(
      line(
        'th',
        COLUMNS.map(([name]) => name),
      ),
      ...rows.map((one) =>
        line(
          'td',
          COLUMNS.map(([, read]) => read(one)),
        ),
      ),
    );
    // On their sides, all the headings fit the panel.
    for (const { style } of [...this.table.querySelectorAll('th')].slice(1))
      Object.assign(style, { writingMode: 'sideways-lr', lineHeight: '1' });
    const chosen = runs.filter((run) => labelOf(run) === this.policy.value);
    this.events.replaceChildren(
      ...chosen.map((run) => {
        const events = [{ t: 0, kind: `Seed ${run.seed}` }, ...run.events];
        const line = row(
          ...events.map(({ t, kind }) =>
            button(kind, `Open at ${t.toFixed(2)} s`, () => this.open(run, t), t ? '' : 'quiet'),
          ),
        );
        line.style.flexWrap = 'wrap';
        return line;
      }),
    );
  }

  private open(run: Run, at: number): void {
    const scenario = {
      name: `${run.route}, ${labelOf(run)}, seed ${run.seed}`,
      watch: `With no companion there, the route ${run.clearance < 0 ? 'cuts' : 'clears'} its spot by ${Math.abs(run.clearance).toFixed(2)} m.`,
      take: takeOf(run, this.design),
      framing: { ...OVER_THE_WALLS, tilt: 65 },
      plot: 'Distance to the companion',
    };
    this.host.open(scenario, { at, paused: at > 0 });
    this.host.showAvatars(false);
  }
}
