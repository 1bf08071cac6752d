import { COLORS } from '../debug/overlays.js';
import { DEGREE } from '../math/angles.js';
import type { Signals } from '../prediction/signals.js';

const NONE = '–';

function sided(angle: number, positive: string, negative: string): string {
  const degrees = Math.round(Math.abs(angle) / DEGREE);
  return degrees === 0 ? '0°' : `${degrees}° ${angle > 0 ? positive : negative}`;
}

const ROWS: [label: string, color: string | null, text: (signals: Signals) => string][] = [
  ['Speed', COLORS.velocity, ({ velocity, mode }) => `${mode}, ${velocity.length().toFixed(1)} m/s`],
  ['Lean', COLORS.trail, ({ lean }) => sided(lean, 'left', 'right')],
  ['Travel', COLORS.facing, ({ moveAngle }) => sided(moveAngle, 'left of facing', 'right of facing')],
  ['Pitch', null, ({ pitch }) => sided(pitch, 'up', 'down')],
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
];

export function element<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** The figures beside the scene, whose colours are the overlays' key. */
export class Hud {
  private readonly cells = ROWS.map(([label, color]) => {
    const term = Object.assign(document.createElement('dt'), { textContent: label });
    const value = document.createElement('dd');
    if (color) term.style.setProperty('--swatch', color);
    element('readout').append(term, value);
    return value;
  });

  update(signals: Signals, status: string): void {
    element('status').textContent = status;
    for (const [i, cell] of this.cells.entries()) cell.textContent = ROWS[i][2](signals);
  }
}

let hiding = 0;

/** A fault stays until it is clicked or replaced; other news goes by itself. */
export function tell(text: string, fault = false): void {
  const message = element('message');
  message.textContent = text;
  message.hidden = false;
  message.classList.toggle('fault', fault);
  const hide = (): void => {
    message.hidden = true;
  };
  message.onclick = hide;
  clearTimeout(hiding);
  if (!fault) hiding = window.setTimeout(hide, 3500);
}
