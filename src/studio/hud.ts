import { COLORS } from '../debug/overlays.js';
import { DEGREE } from '../math/angles.js';
import type { Signals } from '../prediction/signals.js';
import { element, make, setText } from './dom.js';
import { PALETTE } from './palette.js';

const NONE = '–';

function sided(angle: number, positive: string, negative: string): string {
  const degrees = Math.round(Math.abs(angle) / DEGREE);
  return degrees === 0 ? '0°' : `${degrees}° ${angle > 0 ? positive : negative}`;
}

const ROWS: [label: string, color: string, text: (signals: Signals, stance: string | null) => string][] = [
  [
    'Speed',
    COLORS.velocity,
    ({ velocity, mode, customMode }) => `${customMode ?? mode}, ${velocity.length().toFixed(1)} m/s`,
  ],
  ['Lean', COLORS.trail, ({ lean }) => sided(lean, 'left', 'right')],
  ['Travel', COLORS.facing, ({ moveAngle }) => sided(moveAngle, 'left', 'right')],
  [
    'Landing',
    COLORS.landing,
    ({ landing }) => (landing ? `${landing.surface} in ${landing.time.toFixed(2)} s` : NONE),
  ],
  [
    'Stop',
    COLORS.stop,
    ({ stop, position }) =>
      stop ? `${stop.point.distanceTo(position).toFixed(2)} m, ${stop.time.toFixed(2)} s` : NONE,
  ],
  ['Wall', COLORS.wall, ({ wall }) => (wall ? `in ${wall.time.toFixed(2)} s` : NONE)],
  [
    'Obstacle',
    PALETTE.obstacle,
    ({ obstacle }) =>
      obstacle ? `${obstacle.height.toFixed(2)} m ${obstacle.kind}, ${obstacle.time.toFixed(2)} s` : NONE,
  ],
  ['Stance', 'transparent', ({ stance }, named) => (named === null ? stance : `${stance}, ${named}`)],
  ['Action', COLORS.action, ({ action }) => (action ? `${action.time.toFixed(2)} s, ${action.name}` : NONE)],
];

/** The signals at the playhead, whose colours are the overlays' key. */
export class Hud {
  private readonly cells = ROWS.map(([label, color]) => {
    const term = make('dt', { textContent: label });
    const value = make('dd');
    term.style.setProperty('--swatch', color);
    element('readout').append(term, value);
    return value;
  });

  /** `stance` is the blend set's that is held. */
  update(signals: Signals, stance: string | null): void {
    for (const [i, cell] of this.cells.entries()) setText(cell, ROWS[i][2](signals, stance));
  }
}
