import { footDriftOf } from '../../analysis/foot-probes.js';
import { landingsOf, type Miss, stopsOf } from '../../analysis/hindsight.js';
import { measureResponse, type Response } from '../../analysis/response.js';
import type { Trace } from '../../analysis/trace.js';
import type { Settings } from '../../character/settings.js';
import { element, make } from '../dom.js';
import type { LiveFigure } from '../extension.js';
import type { Session } from '../session.js';
import type { Side } from '../side.js';

interface TakeMetric {
  name: string;
  help: string;
  /** Whether it comes from the settings alone. */
  ofSettings?: boolean;
  read(trace: Trace, settings: Settings): string | null;
}

/** Rows from which a take is too long to be read again while it is being recorded or re-run. */
const LONG = 5000;

/** Figures that fit in one column. */
const COLUMN = 8;

const lastTexts = new WeakMap<Trace, Map<string, string | null>>();
const responses = new WeakMap<Settings, Response>();

function responseOf(settings: Settings): Response {
  const response = responses.get(settings) ?? measureResponse(settings);
  responses.set(settings, response);
  return response;
}

function length(metres: number): string {
  if (metres < 0.01) return `${(1000 * metres).toFixed(1)} mm`;
  return metres < 1 ? `${(100 * metres).toFixed(1)} cm` : `${metres.toFixed(2)} m`;
}

function worst(misses: Miss[]): string | null {
  const errors = misses.flatMap(({ error }) => error ?? []);
  return errors.length > 0 ? length(Math.max(...errors)) : null;
}

const FIGURES: readonly TakeMetric[] = [
  {
    name: 'Response delay',
    help: 'Under these settings: from the start of a standard turn (1 rad/s at a run) to half its lean.',
    ofSettings: true,
    read: (_, settings) => responseOf(settings).delay?.toFixed(3).concat(' s') ?? 'never',
  },
  {
    name: 'Flick swing',
    help: 'Under these settings: the greatest lean while the stick is flicked ±45° at 3, 4 and 6 Hz.',
    ofSettings: true,
    read: (_, settings) => `±${responseOf(settings).swing.toFixed(1)}°`,
  },
  {
    name: 'Tremble swing',
    help: 'Under these settings: the greatest lean while the stick trembles by about ±2°, too little to count as flicks.',
    ofSettings: true,
    read: (_, settings) => `±${responseOf(settings).tremble.toFixed(1)}°`,
  },
  {
    name: 'Stop error',
    help: 'The furthest that any stop of this take ended from where it was predicted once the stick was released.',
    read: (trace) => worst(stopsOf(trace)),
  },
  {
    name: 'Landing error',
    help: 'The furthest that any landing of this take was from where it was predicted since the stick last moved.',
    read: (trace) => worst(landingsOf(trace)),
  },
  {
    name: 'Foot drift',
    help: 'The mean distance that a toe slid over the middle of a contact, in this take.',
    read(trace) {
      const drifts = footDriftOf(trace);
      return drifts.length > 0 ? length(drifts.reduce((sum, drift) => sum + drift) / drifts.length) : null;
    },
  },
];

/** The figures of the whole take, for A and for B. */
export function drawFigures({ sides }: Session, extra: readonly LiveFigure[], busy: boolean): void {
  const textOf = ({ name, read, ofSettings }: TakeMetric, { trace, tuning }: Side): string => {
    const texts = lastTexts.get(trace) ?? new Map<string, string | null>();
    lastTexts.set(trace, texts);
    if (ofSettings || !busy || trace.length < LONG) texts.set(name, read(trace, tuning.settings));
    return texts.get(name) ?? '–';
  };
  const head = (): HTMLElement =>
    make(
      'tr',
      {},
      make('th', {}, 'Figures'),
      ...sides.map(({ name }) => make('th', { className: name.toLowerCase() }, name)),
    );
  const rows = [...extra, ...FIGURES].map((figure: TakeMetric) =>
    make(
      'tr',
      { title: figure.help },
      make('th', {}, figure.name),
      ...sides.map((side) => make('td', {}, textOf(figure, side))),
    ),
  );
  const half = Math.ceil(rows.length / 2);
  const columns = rows.length > COLUMN ? [rows.slice(0, half), rows.slice(half)] : [rows];
  element('figures').replaceChildren(...columns.map((own) => make('tbody', {}, head(), ...own)));
}
