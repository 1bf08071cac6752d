import { Color } from 'three';
import { landingsOf, stopsOf } from '../../analysis/hindsight.js';
import { TRACE_RATE } from '../../analysis/trace.js';
import { COLORS } from '../../debug/overlays.js';
import { easel, element } from '../dom.js';
import type { Lane } from '../extension.js';
import { PALETTE } from '../palette.js';
import type { Session } from '../session.js';
import { actionLanesOf, type TracedLane } from './action-lanes.js';
import { GUTTER, type TimeAxis } from './axis.js';
import { GLITCH_COLORS, GlitchMarks } from './glitch-marks.js';

/** Pixels. */
const RULER = 18;
const ROW = 13;
/** Pixels from a glitch's mark within which the pointer is on it. */
const REACH = 6;
const OWN_LANES = ['Mode', 'Feet', 'Glitches'];
const TICKS = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 600, 3600];

const MODE_STATES = [
  { label: 'ground', color: '#465465' },
  { label: 'air', color: '#4f7fa8' },
  { label: 'glide', color: '#8a6fc0' },
  { label: 'swim', color: '#2f9490' },
];

const paint = new Color();

/** Dark or light, whichever is easier to read on a colour. */
function inkOn(color: string): string {
  const { r, g, b } = paint.set(color);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.22 ? '#10141a' : '#ffffffd0';
}

export interface LaneMark {
  time: number;
  color: string;
}

/** The ruler, and under it modes, landings, stops, foot contacts, glitches, stances, actions and the extensions' lanes. */
export class Lanes {
  readonly canvas = element<HTMLCanvasElement>('lanes');
  private readonly glitches = new GlitchMarks();
  private marked = { revision: -1, at: 0, marks: [] as LaneMark[] };

  constructor(
    private readonly session: Session,
    private readonly axis: TimeAxis,
  ) {
    const { canvas } = this;
    const { title } = canvas;
    canvas.addEventListener('pointermove', ({ offsetX }) => {
      const [time, later] = [offsetX, offsetX + REACH].map((x) => axis.timeAt(x, canvas.clientWidth));
      const glitch = this.glitches.near(time, later - time);
      canvas.title = glitch ? `${glitch.kind}: ${glitch.description}` : title;
    });
  }

  /** Landings and stops, in order. While the trace grows, they are looked for only now and then. */
  marks(fresh = true): LaneMark[] {
    const { trace } = this.session.a;
    const { marked } = this;
    if (
      marked.revision === trace.revision ||
      (!fresh && performance.now() - marked.at < 250 + trace.length / 20)
    )
      return marked.marks;
    const marks = [
      ...landingsOf(trace).map(({ time }) => ({ time, color: COLORS.landing })),
      ...stopsOf(trace).map(({ time }) => ({ time, color: COLORS.stop })),
    ].sort((a, b) => a.time - b.time);
    this.marked = { revision: trace.revision, at: performance.now(), marks };
    return marks;
  }

  draw(offered: readonly Lane[], busy: boolean): void {
    const { canvas, session, axis } = this;
    const extra: TracedLane[] = [...actionLanesOf(session), ...offered];
    canvas.style.height = `${RULER + ROW * (OWN_LANES.length + extra.length) + 4}px`;
    canvas.ariaValueMax = session.take.duration.toFixed(2);
    canvas.ariaValueNow = session.time.toFixed(2);
    const { pen, width, height } = easel(canvas);
    const x = (time: number): number => axis.xOf(time, width);
    const top = (row: number): number => RULER + 2 + ROW * row;

    pen.fillStyle = PALETTE.dim;
    pen.font = '10px system-ui, sans-serif';
    pen.textAlign = 'right';
    for (const [row, name] of [...OWN_LANES, ...extra.map((lane) => lane.name)].entries())
      pen.fillText(name, GUTTER.left - 6, top(row) + ROW / 2, GUTTER.left - 8);
    pen.textAlign = 'left';
    pen.beginPath();
    pen.rect(GUTTER.left - 4, 0, width, height);
    pen.clip();

    if (session.loop) {
      pen.fillStyle = '#f5a25d38';
      pen.fillRect(x(session.loop[0]), 0, x(session.loop[1]) - x(session.loop[0]), height);
    }
    const step = TICKS.find((seconds) => x(seconds) - x(0) > 48) ?? 3600;
    for (let i = Math.ceil(axis.from / step); i * step <= axis.to; i++) {
      pen.fillStyle = PALETTE.dim;
      pen.fillRect(Math.round(x(i * step)), 4, 1, RULER - 6);
      if (x(i * step) < width - 36) pen.fillText(`${Number((i * step).toFixed(2))} s`, x(i * step) + 4, 9);
    }

    this.drawLane(pen, width, 'mode', MODE_STATES, top(0), ROW - 1);
    this.drawLane(pen, width, 'left foot', [{ label: '', color: '#b9c4d0' }], top(1) + 1, 4);
    this.drawLane(pen, width, 'right foot', [{ label: '', color: '#7f8c9b' }], top(1) + 7, 4);
    for (const [i, { name, column = name, states }] of extra.entries())
      this.drawLane(pen, width, column, states, top(OWN_LANES.length + i), ROW - 1);
    this.glitches.update(session.a.trace, busy);
    for (const { time, kind } of this.glitches.all) {
      pen.fillStyle = GLITCH_COLORS[kind];
      pen.fill(new Path2D(`M${x(time)} ${top(2) + 1}l5 ${ROW - 3}h-10z`));
    }
    for (const { time, color } of this.marks(!busy)) {
      pen.fillStyle = color;
      pen.beginPath();
      pen.arc(x(time), top(0) + ROW / 2 - 0.5, 3.5, 0, 2 * Math.PI);
      pen.fill();
    }
    if (busy && !session.live) {
      pen.fillStyle = '#161b2288';
      pen.fillRect(x(session.a.scouted), RULER, width, height);
    }
    pen.fillStyle = session.live ? '#ff6b5e' : PALETTE.text;
    pen.fillRect(x(session.time) - 0.5, 0, 1, height);
    pen.fill(new Path2D(`M${x(session.time) - 4.5} 0h9v5l-4.5 4l-4.5 -4z`));
  }

  private drawLane(
    pen: CanvasRenderingContext2D,
    width: number,
    name: string,
    states: Lane['states'],
    top: number,
    height: number,
  ): void {
    const { axis } = this;
    const values = this.session.a.trace.column(name);
    const end = Math.min(values.length, Math.ceil(axis.to * TRACE_RATE) + 1);
    for (let row = Math.floor(axis.from * TRACE_RATE); row < end; ) {
      const [from, state] = [row, states[values[row]]];
      do row++;
      while (row < end && values[row] === values[from]);
      if (!state) continue;
      const left = axis.xOf(from / TRACE_RATE, width);
      const length = Math.max(1.5, axis.xOf(row / TRACE_RATE, width) - left);
      pen.fillStyle = state.color;
      pen.fillRect(left, top, length, height);
      if (length < 20 || length < pen.measureText(state.label).width + 12) continue;
      pen.fillStyle = inkOn(pen.fillStyle);
      pen.fillText(state.label, left + 7, top + height / 2 + 0.5);
    }
  }
}
