import type { Fit, FitCandidate, Goals } from '../../analysis/fit.js';
import { easel, make, onDrag } from '../dom.js';
import { PALETTE } from '../palette.js';

/** Pixels. */
const MARGIN = { left: 32, right: 12, top: 20, bottom: 20 };
/** Seconds and degrees across the picture. Swing is drawn by its square root, which spreads the steady end. */
const [DELAYS, SWINGS] = [0.5, 36];

/** Every candidate of a fit, by its delay and its swing. A click or an arrow key picks one. */
export class TradePicture {
  readonly canvas = make('canvas', {
    id: 'trade',
    tabIndex: 0,
    role: 'img',
    ariaLabel: 'Delay against swing. Arrow keys move along the best trades.',
    title:
      'Each dot is a window and a bias. Nothing beats those on the line on both counts. Click one to use it.',
  });
  fit: Fit | null = null;
  goals: Goals = {};
  chosen: FitCandidate | undefined;

  constructor(pick: (candidate: FitCandidate) => void) {
    onDrag(this.canvas, (x, y) => {
      const { candidates = [], front = [] } = this.fit ?? {};
      // The line is what is usually wanted, so it draws the pointer a little.
      const gap = (one: FitCandidate): number =>
        Math.hypot(this.xOf(one.delay) - x, this.yOf(one.swing) - y) - (front.includes(one) ? 3 : 0);
      const [nearest] = candidates.toSorted((a, b) => gap(a) - gap(b));
      if (nearest && nearest !== this.chosen) pick(nearest);
    });
    this.canvas.addEventListener('keydown', ({ code }) => {
      const front = this.fit?.front ?? [];
      const now = this.chosen?.delay ?? 0;
      const next =
        code === 'ArrowRight'
          ? front.find(({ delay }) => (delay ?? 0) > now)
          : code === 'ArrowLeft' && front.findLast(({ delay }) => (delay ?? 0) < now);
      if (next) pick(next);
    });
  }

  draw(): void {
    const { fit, goals } = this;
    this.canvas.hidden = !fit;
    if (!fit) return;
    const { pen, width, height } = easel(this.canvas);
    const [left, bottom] = [this.xOf(0), this.yOf(0)];
    pen.font = '10px system-ui, sans-serif';
    const tick = (label: string, x: number, y: number, line: [number, number, number, number]): void => {
      pen.fillStyle = PALETTE.rule;
      pen.fillRect(...line);
      pen.fillStyle = PALETTE.dim;
      pen.fillText(label, x, y);
    };
    pen.textAlign = 'center';
    for (const delay of [0, 0.1, 0.2, 0.3, 0.4])
      tick(`${delay} s`, this.xOf(delay), height - 9, [
        Math.round(this.xOf(delay)),
        MARGIN.top,
        1,
        bottom - MARGIN.top,
      ]);
    pen.textAlign = 'right';
    for (const swing of [0, 2, 5, 10, 20, 30])
      tick(`${swing}°`, left - 5, this.yOf(swing), [
        left,
        Math.round(this.yOf(swing)),
        width - left - MARGIN.right,
        1,
      ]);
    pen.fillText('delay', width - 6, height - 9);
    pen.textAlign = 'left';
    pen.fillText('swing', 6, 10);
    if (goals.delay || goals.swing) {
      pen.fillStyle = `${PALETTE.good}20`;
      const top = this.yOf(goals.swing ?? SWINGS);
      pen.fillRect(left, top, this.xOf(goals.delay ?? DELAYS) - left, bottom - top);
    }

    const dot = ({ delay, swing }: FitCandidate, radius: number): Path2D => {
      const path = new Path2D();
      path.arc(this.xOf(delay), this.yOf(swing), radius, 0, 2 * Math.PI);
      return path;
    };
    const inSight = ({ delay, swing }: FitCandidate): boolean =>
      (delay ?? Infinity) <= DELAYS && swing <= SWINGS;
    pen.strokeStyle = PALETTE.text;
    pen.stroke(
      new Path2D(
        `M${fit.front
          .filter(inSight)
          .map(({ delay, swing }) => `${this.xOf(delay)} ${this.yOf(swing)}`)
          .join('L')}`,
      ),
    );
    for (const one of fit.candidates.filter(inSight)) {
      const close = one.error !== null && one.error < 1.05 * (fit.best.error ?? 0);
      pen.fillStyle = close ? PALETTE.good : fit.front.includes(one) ? PALETTE.text : '#5b6878';
      pen.fill(dot(one, 2));
    }
    pen.lineWidth = 1.5;
    for (const [one, color, label] of [
      [fit.present, PALETTE.b, 'before'],
      [fit.best, PALETTE.good, 'best'],
    ] as const) {
      pen.strokeStyle = pen.fillStyle = color;
      pen.stroke(dot(one, 6));
      pen.fillText(`○ ${label}`, width - (label === 'best' ? 44 : 100), 10);
    }
    pen.fillStyle = PALETTE.a;
    if (this.chosen) pen.fill(dot(this.chosen, 4));
  }

  private xOf(delay: number | null): number {
    return (
      MARGIN.left +
      (this.canvas.clientWidth - MARGIN.left - MARGIN.right) * Math.min(1, (delay ?? DELAYS) / DELAYS)
    );
  }

  private yOf(swing: number): number {
    return (
      MARGIN.top +
      (this.canvas.clientHeight - MARGIN.top - MARGIN.bottom) * (1 - Math.sqrt(Math.min(1, swing / SWINGS)))
    );
  }
}
