import { Changes } from '../../changes.js';
import { make, onDrag, setText } from '../../dom.js';
import { FRAME, type Grip, type Mark, moveMark } from './marks.js';

/** Pixels that a press must go to move a mark. */
const SLACK = 3;
const MARK_HELP = 'Drag it, or use the arrow keys. Enter renames it, and Delete removes it';

/** What the strip asks of its panel. Times are seconds into the clip, and an index is among the marks shown. */
export interface StripListener {
  /** The playhead has been put somewhere. */
  scrub(time: number): void;
  /** A mark is being moved, and is here for now. */
  follow(time: number): void;
  select(index: number): void;
  replace(index: number, mark: Mark): void;
  remove(index: number): void;
  rename(): void;
  addNotify(time: number): void;
}

/** A mark, or an end of one, that can be dragged and can have the focus. */
interface Handle {
  readonly element: HTMLElement;
  /** Its mark's. */
  readonly index: number;
  readonly grip: Grip;
}

/** A clip's length as a ruler, with a track under it for each notify's name and each window. */
export class Strip {
  readonly element: HTMLElement;
  private readonly now = make('span');
  private readonly length = make('span');
  private readonly ruler = make(
    'div',
    {
      className: 'ruler',
      role: 'slider',
      tabIndex: 0,
      ariaLabel: 'Moment in the clip',
      ariaValueMin: '0',
      title: 'Drag to scrub the clip, or use the arrow keys',
    },
    this.now,
    this.length,
  );
  private readonly tracks = make('div', { className: 'tracks', title: 'Double-click to add a notify' });
  private readonly playhead = make('div', { className: 'playhead' });
  private readonly built = new Changes();
  private handles: Handle[] = [];
  private marks: readonly Mark[] = [];
  /** Seconds. */
  private duration = 0;
  /** The playhead, in seconds into the clip. */
  private time = 0;

  constructor(private readonly listener: StripListener) {
    const { ruler, tracks } = this;
    this.element = make(
      'div',
      { id: 'strip' },
      make('div', { className: 'span' }, ruler, tracks, this.playhead),
    );
    onDrag(ruler, (x) => listener.scrub(this.within(this.secondsIn(x))));
    ruler.onkeydown = (event): void => {
      const step = stepOf(event);
      if (step) listener.scrub(this.within(this.time + step));
    };
    tracks.ondblclick = ({ clientX, target }): void => {
      if (this.handles.some(({ element }) => element === target)) listener.rename();
      else listener.addNotify(this.secondsIn(clientX - tracks.getBoundingClientRect().left));
    };
  }

  /** `time` is null while the clip isn't playing. */
  show(marks: readonly Mark[], selected: number, duration: number, time: number | null): void {
    this.time = time ?? 0;
    if (this.built.note([marks, duration])) {
      [this.marks, this.duration] = [marks, duration];
      this.build(selected);
    }
    for (const { element, index } of this.handles) element.classList.toggle('chosen', index === selected);
    this.playhead.hidden = time === null;
    this.playhead.style.left = this.shareOf(this.time);
    this.ruler.ariaValueMax = duration.toFixed(3);
    this.ruler.ariaValueNow = this.time.toFixed(3);
    setText(this.now, time === null ? '' : `${time.toFixed(2)} s · frame ${Math.round(time / FRAME)}`);
    setText(this.length, `${duration.toFixed(2)} s`);
  }

  /** Gives a mark the focus, or the ruler if there is no such mark. */
  focus(index: number, grip: Grip = 'whole'): void {
    const own = this.handles.filter((handle) => handle.index === index);
    ((own.find((handle) => handle.grip === grip) ?? own[0])?.element ?? this.ruler).focus();
  }

  private build(selected: number): void {
    const focused = this.handles.find(({ element }) => element === document.activeElement);
    const tracks = new Map<string, HTMLElement>();
    this.handles = [];
    for (const [index, mark] of this.marks.entries()) {
      const key = `${mark.kind} ${mark.name}`;
      const track = tracks.get(key) ?? make('div', { className: 'track' }, make('span', {}, mark.name));
      const grips: Grip[] = mark.kind === 'window' ? ['whole', 0, 1] : ['whole'];
      const handles = grips.map((grip) => this.createHandle(index, grip));
      track.append(...handles.map(({ element }) => element));
      tracks.set(key, track);
      this.handles.push(...handles);
      this.place(index, mark);
    }
    this.tracks.replaceChildren(...tracks.values());
    if (focused) this.focus(selected, focused.grip);
  }

  private createHandle(index: number, grip: Grip): Handle {
    const { listener, duration } = this;
    const mark = this.marks[index];
    const element = make('div', {
      className: grip === 'whole' ? mark.kind : 'edge',
      role: 'slider',
      tabIndex: 0,
      ariaLabel: `${grip === 'whole' ? mark.kind : ['start of', 'end of'][grip]} ${mark.name}`,
      ariaValueMin: '0',
      ariaValueMax: duration.toFixed(3),
      title: MARK_HELP,
    });
    const moveBy = (seconds: number): Mark => {
      const moved = moveMark(mark, grip, seconds, duration);
      listener.follow(moved.times[grip === 1 ? 1 : 0]);
      return moved;
    };
    let drag: { from: number; moved: Mark | null } = { from: 0, moved: null };
    onDrag(
      element,
      (_x, _y, first, { clientX }) => {
        if (first) drag = { from: clientX, moved: null };
        if (!drag.moved && Math.abs(clientX - drag.from) <= SLACK) return;
        drag.moved = moveBy(this.secondsIn(clientX - drag.from));
        this.place(index, drag.moved);
      },
      () => drag.moved && listener.replace(index, drag.moved),
    );
    element.onfocus = (): void => listener.select(index);
    element.onkeydown = (event): void => {
      const step = stepOf(event);
      if (step) listener.replace(index, moveBy(step));
      else if (event.code === 'Delete' || event.code === 'Backspace') listener.remove(index);
      else if (event.code === 'Enter' || event.code === 'F2') listener.rename();
      else return;
      event.preventDefault();
    };
    return { element, index, grip };
  }

  private place(index: number, { kind, times }: Mark): void {
    for (const { element, grip } of this.handles.filter((handle) => handle.index === index)) {
      const time = times[grip === 1 ? 1 : 0];
      element.ariaValueNow = `${time}`;
      element.style.left = this.shareOf(time);
      if (kind === 'window' && grip === 'whole') element.style.right = this.shareOf(this.duration - times[1]);
    }
  }

  private secondsIn(pixels: number): number {
    return (pixels / this.ruler.clientWidth) * this.duration;
  }

  private within(time: number): number {
    return Math.min(this.duration, Math.max(0, time));
  }

  private shareOf(time: number): string {
    return `${(100 * this.within(time)) / (this.duration || 1)}%`;
  }
}

/** The seconds that an arrow key moves by: a frame, or with Shift ten. */
function stepOf({ code, shiftKey }: KeyboardEvent): number {
  return (Number(code === 'ArrowRight') - Number(code === 'ArrowLeft')) * (shiftKey ? 10 : 1) * FRAME;
}
