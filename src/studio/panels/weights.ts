import { MathUtils } from 'three';
import type { Settings } from '../../character/settings.js';
import { COLORS } from '../../debug/overlays.js';
import { MAX_WINDOW, Window, type WindowSettings } from '../../history/window.js';
import { easel, make, onDrag } from '../dom.js';
import { PALETTE } from '../palette.js';
import type { Session } from '../session.js';

export const WEIGHED = ['lean', 'forwardLean', 'facing', 'attitude'] as const;
export type Weighed = (typeof WEIGHED)[number];

/** Pixels. */
const MARGIN = { side: 12, top: 12, bottom: 18 };

/** A window's curve over the past, with a handle on its old end and one on its peak. Now is on the right. */
export class WeightsPicture {
  readonly canvas = make('canvas', {
    id: 'weights',
    tabIndex: 0,
    role: 'img',
    title:
      'How much each moment of the past counts. Drag the peak for the bias, and the old end for the window. Arrow keys work too.',
  });
  signal: Weighed = 'lean';
  /** Seconds across. It holds still during a drag. */
  private span = 1;
  private held: 'window' | 'bias' | null = null;

  constructor(private readonly session: Session) {
    onDrag(
      this.canvas,
      (x, y, first) => this.drag(x, y, first),
      () => {
        this.held = null;
      },
    );
    this.canvas.addEventListener('keydown', ({ code }) => {
      const { window, bias } = this.of(session.settings);
      const nudge = (more: string, less: string): number => Number(code === more) - Number(code === less);
      if (code.startsWith('Arrow'))
        this.set({
          window: window + 0.02 * nudge('ArrowLeft', 'ArrowRight'),
          bias: bias + 0.05 * nudge('ArrowUp', 'ArrowDown'),
        });
    });
  }

  draw(): void {
    const { session, canvas } = this;
    const own = this.of(session.settings);
    const other = session.work.b && this.of(session.work.b.settings);
    if (!this.held) this.span = Math.max(own.window, other?.window ?? 0) > 0.9 ? MAX_WINDOW : 1;
    canvas.ariaLabel = `Weights over the last ${own.window} s, with a bias of ${own.bias}`;
    const { pen, height } = easel(canvas);
    const floor = height - MARGIN.bottom;
    pen.font = '10px system-ui, sans-serif';
    for (let i = 0; i <= 4; i++) {
      const age = (this.span * i) / 4;
      pen.fillStyle = PALETTE.rule;
      pen.fillRect(Math.round(this.xOf(age)), MARGIN.top / 2, 1, floor - MARGIN.top / 2);
      pen.fillStyle = PALETTE.dim;
      pen.textAlign = i === 0 ? 'right' : i === 4 ? 'left' : 'center';
      pen.fillText(
        i === 0 ? 'now' : `−${age} s`,
        this.xOf(age) + (i === 0 ? 4 : i === 4 ? -4 : 0),
        height - 7,
      );
    }
    if (other) {
      pen.strokeStyle = PALETTE.b;
      pen.stroke(this.curve(other, floor));
    }
    const curve = this.curve(own, floor);
    pen.fillStyle = `${COLORS.trail}40`;
    pen.fill(curve);
    pen.strokeStyle = COLORS.trail;
    pen.lineWidth = 1.5;
    pen.stroke(curve);
    pen.fillStyle = PALETTE.text;
    for (const [x, y] of this.handles()) {
      pen.beginPath();
      pen.arc(x, y, 4.5, 0, 2 * Math.PI);
      pen.fill();
    }
  }

  private of({ history }: Settings): WindowSettings {
    return history[this.signal];
  }

  private xOf(age: number): number {
    const width = this.canvas.clientWidth - 2 * MARGIN.side;
    return MARGIN.side + width * (1 - age / this.span);
  }

  private handles(): [end: number[], peak: number[]] {
    const { window, bias } = this.of(this.session.settings);
    return [
      [this.xOf(window), this.canvas.clientHeight - MARGIN.bottom],
      [this.xOf((window * (1 - bias)) / 2), MARGIN.top],
    ];
  }

  private curve(settings: WindowSettings, floor: number): Path2D {
    const window = new Window(settings);
    const ages = Array.from({ length: 96 }, (_, i) => ((i + 0.5) / 96) * settings.window);
    const peak = Math.max(...ages.map((age) => window.weightAt(age)));
    const points = ages.map(
      (age) => `${this.xOf(age)} ${floor - ((floor - MARGIN.top) * window.weightAt(age)) / peak}`,
    );
    return new Path2D(`M${this.xOf(0)} ${floor}L${points.join('L')}L${this.xOf(settings.window)} ${floor}`);
  }

  private drag(x: number, y: number, first: boolean): void {
    if (first) {
      const [end, peak] = this.handles().map(([atX, atY]) => Math.hypot(x - atX, y - atY));
      this.held = end < peak ? 'window' : 'bias';
    }
    const age = (this.span * (this.xOf(0) - x)) / (this.xOf(0) - this.xOf(this.span));
    const { window, bias } = this.of(this.session.settings);
    this.set(this.held === 'window' ? { window: age, bias } : { window, bias: 1 - (2 * age) / window });
  }

  private set(wanted: WindowSettings): void {
    const round = (value: number, min: number, max: number): number =>
      MathUtils.clamp(Math.round(value * 100) / 100, min, max) + 0;
    const values = { window: round(wanted.window, 0.01, MAX_WINDOW), bias: round(wanted.bias, -1, 1) };
    const { window, bias } = this.of(this.session.settings);
    if (values.window !== window || values.bias !== bias)
      this.session.configure({ history: { [this.signal]: values } });
  }
}
