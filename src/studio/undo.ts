import type { Session, Work } from './session.js';

const DEPTH = 200;
/** Milliseconds of rest after which another change of the same thing is a step of its own. */
const PAUSE = 900;

/** Takes back changes of settings, of B, of the blend set and of the take. */
export class Undo {
  readonly past: Work[] = [];
  readonly future: Work[] = [];
  private last = { what: '', at: 0 };
  private travelling = false;
  private dragging = false;

  constructor(private readonly session: Session) {
    session.listeners.add((before, what) => this.note(before, what));
    addEventListener('pointerdown', () => this.grip(true), true);
    addEventListener('pointerup', () => this.grip(false), true);
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  /** One drag is one step, however long it rests. */
  private grip(dragging: boolean): void {
    this.dragging = dragging;
    this.last.what = '';
  }

  private note(before: Work, what: string): void {
    if (this.travelling) return;
    const at = performance.now();
    const goesOn = what !== '' && what === this.last.what && (this.dragging || at - this.last.at < PAUSE);
    this.last = { what, at };
    this.future.length = 0;
    if (!goesOn && this.past.push(before) > DEPTH) this.past.shift();
  }

  private travel(from: Work[], to: Work[]): void {
    const work = from.pop();
    if (!work) return;
    const before = this.session.work;
    this.last.what = '';
    this.travelling = true;
    try {
      this.session.change(work);
      to.push(before);
    } finally {
      this.travelling = false;
    }
  }
}
