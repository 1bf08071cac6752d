import Papa from 'papaparse';
import { Vector3 } from 'three';
import { DEGREE } from '../math/angles.js';
import { InputError, quote } from '../settings/input-error.js';
import type { Track, TrackPoint } from './track.js';

const LENGTHS = { m: 1, cm: 0.01, mm: 0.001 };
/** The columns, what each may be called, and the units that its heading may name. The first is the default. */
const COLUMNS: Record<string, { name: RegExp; units: Record<string, number> }> = {
  t: { name: /^(t|time|timestamp|seconds)$/, units: { s: 1, sec: 1, ms: 0.001 } },
  x: { name: /^(pos(ition)?)?x$/, units: LENGTHS },
  y: { name: /^(pos(ition)?)?y$/, units: LENGTHS },
  z: { name: /^(pos(ition)?)?z$/, units: LENGTHS },
  yaw: { name: /^yaw$/, units: { deg: DEGREE, '°': DEGREE, degrees: DEGREE, rad: 1 } },
};
const NEEDED = ['t', 'x', 'y', 'z'];
/** What games and spreadsheets write where they have no number. */
const MISSING = /^(|-|null|none|undefined|n\/?a|[-+]?(nan(\(ind\))?|inf(inity)?|∞)|#[a-z/0]+[!?]?)$/i;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** Rows of title that may stand above the header. */
const MAX_TITLE = 100;
const MOST = { rows: 1_000_000, rowLength: 100_000, cells: 50_000_000 };

interface Column {
  name: string;
  index: number;
  unit?: string;
}

/** A table with columns t, x, y, z and perhaps yaw. Rows that lack a number are left out, and noted. */
export function readCsvTrack(file: string, scale?: number): Track {
  checkExtent(file);
  // A log that was added to on another system has both kinds of line end.
  const text = file.replace(/\r\n?/g, '\n');
  const { delimiter, headerRow, columns } = findHeader(text);
  const rows = Papa.parse<string[]>(text, { delimiter }).data;
  const units = unitsIn(rows[headerRow] ?? [], columns);
  const factors = columns.map((column, i) =>
    factorOf({ ...column, unit: units?.[i] ?? column.unit }, headerRow, scale),
  );
  const points: TrackPoint[] = [];
  const skipped: number[] = [];
  for (let index = headerRow + (units ? 1 : 0); index < rows.length; index++) {
    const cells = rows[index].map((cell) => cell.trim());
    const row = index + 1;
    if (cells.every((cell) => cell === '') || /^#(\s|$)/.test(cells[0]) || isHeader(columnsOf(cells)))
      continue;
    if (cells.slice(rows[headerRow - 1].length).some((cell) => cell !== '')) {
      const hint =
        delimiter === ',' ? '; with decimal commas, separate the columns by semicolons or tabs' : '';
      throw new InputError(`row ${row}: more values than the header has columns${hint}`);
    }
    const [t, x, y, z, yaw] = columns.map(
      (column, i) => numberIn(cells, column, row, delimiter) * factors[i],
    );
    if (!Number.isFinite(t + x + y + z)) {
      skipped.push(row);
      continue;
    }
    const last = points.at(-1);
    if (last && t < last.t)
      throw new InputError(`row ${row}: the time goes back, from ${last.t} s to ${t} s`);
    points.push({ t, position: new Vector3(x, y, z), yaw: Number.isFinite(yaw) ? yaw : undefined });
  }
  if (points.length === 0) throw new InputError(`no row of numbers follows the header in row ${headerRow}`);
  const list =
    skipped.slice(0, 10).join(', ') + (skipped.length > 10 ? ` and ${skipped.length - 10} more` : '');
  return { points, notes: skipped.length > 0 ? [`left out for want of a number: row ${list}`] : [] };
}

/** Measures the text before it is split up, which takes many times its memory. */
function checkExtent(text: string): void {
  let [row, start, cells] = [1, 0, 0];
  for (let i = 0; i < text.length; i++) {
    const letter = text[i];
    if (i - start > MOST.rowLength)
      throw new InputError(`row ${row}: it is over ${MOST.rowLength} characters long`);
    if ((letter === ',' || letter === ';' || letter === '\t') && ++cells > MOST.cells)
      throw new InputError(
        `it has over ${MOST.cells} cells, which is the most; leave out the columns that aren't read`,
      );
    if (letter !== '\n' && (letter !== '\r' || text[i + 1] === '\n')) continue;
    start = i + 1;
    if (++row > MOST.rows + MAX_TITLE)
      throw new InputError(`it has over ${MOST.rows} rows, which is the most; split it`);
  }
}

function findHeader(text: string): { delimiter: string; headerRow: number; columns: Column[] } {
  let best = { row: 0, columns: [] as Column[] };
  for (const delimiter of [',', ';', '\t']) {
    for (const [index, cells] of Papa.parse<string[]>(text, {
      delimiter,
      preview: MAX_TITLE,
    }).data.entries()) {
      const columns = columnsOf(cells);
      if (isHeader(columns)) return { delimiter, headerRow: index + 1, columns };
      if (columns.length > best.columns.length) best = { row: index + 1, columns };
    }
  }
  if (best.columns.length < 2)
    throw new InputError('no header with the columns t, x, y and z was found; the file must be UTF-8 text');
  const missing = NEEDED.filter((name) => !best.columns.some((column) => column.name === name));
  throw new InputError(`row ${best.row}: the header has no column ${missing.join(' or ')}`);
}

function columnsOf(cells: string[]): Column[] {
  const headings = cells.map((cell) => {
    const [, name, unit] =
      /^(.*?)(?:[([]\s*(.*?)\s*[)\]])?$/s.exec(cell.trim().slice(0, 80).toLowerCase()) ?? [];
    return { name: name.replace(/[\s._#]/g, ''), unit };
  });
  return Object.entries(COLUMNS).flatMap(([name, column]) => {
    const exact = headings.findIndex((heading) => heading.name === name);
    const index = exact >= 0 ? exact : headings.findIndex((heading) => column.name.test(heading.name));
    return index < 0 ? [] : { name, index, unit: headings[index].unit };
  });
}

function isHeader(columns: Column[]): boolean {
  return NEEDED.every((name, i) => columns[i]?.name === name);
}

/** The units of the columns, if the row under the header is one of units. */
function unitsIn(cells: string[], columns: Column[]): string[] | null {
  const units = columns.map(({ index }) => (cells[index] ?? '').toLowerCase().replace(/[\s()[\]]/g, ''));
  return columns.every(({ name }, i) => Object.hasOwn(COLUMNS[name].units, units[i])) ? units : null;
}

function factorOf({ name, unit }: Column, row: number, scale?: number): number {
  const { units } = COLUMNS[name];
  if (units === LENGTHS && scale !== undefined) return scale;
  if (unit === undefined) return Object.values(units)[0];
  if (Object.hasOwn(units, unit)) return units[unit];
  throw new InputError(
    `row ${row}, column ${name}: unknown unit ${quote(unit)}; use ${Object.keys(units).join(', ')}`,
  );
}

function numberIn(cells: string[], { name, index }: Column, row: number, delimiter: string): number {
  const cell = cells[index] ?? '';
  if (MISSING.test(cell)) return Number.NaN;
  if (delimiter === ',' && /^[-+]?[1-9]\d{0,2},\d{3}$/.test(cell)) {
    throw new InputError(
      `row ${row}, column ${name}: ${quote(cell)} could be thousands or decimals; use a point for decimals, and no separator`,
    );
  }
  const plain = cell.replace(',', '.').replace('−', '-');
  if (!NUMBER.test(plain))
    throw new InputError(`row ${row}, column ${name}: ${quote(cell)} is not a plain number`);
  return Number(plain);
}
