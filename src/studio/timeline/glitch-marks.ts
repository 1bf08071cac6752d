import type { Glitch, GlitchKind } from '../../analysis/playtest/glitch.js';
import { glitchesOf } from '../../analysis/playtest/glitches.js';
import type { Trace } from '../../analysis/trace.js';

export const GLITCH_COLORS: Readonly<Record<GlitchKind, string>> = {
  sink: '#ff6b5e',
  torso: '#ff6b5e',
  fold: '#ff6b5e',
  limb: '#f5a25d',
  pop: '#f5a25d',
  slide: '#e6d15a',
  flicker: '#e6d15a',
};

/** The glitches of a trace. While it is being written, the last ones found stand. */
export class GlitchMarks {
  all: readonly Glitch[] = [];
  private revision = -1;

  update(trace: Trace, busy: boolean): void {
    if (busy || trace.revision === this.revision) return;
    this.revision = trace.revision;
    this.all = glitchesOf(trace);
  }

  /** The nearest within so many seconds of a time. */
  near(time: number, within: number): Glitch | undefined {
    const gap = (glitch: Glitch): number => Math.abs(glitch.time - time);
    return this.all.filter((glitch) => gap(glitch) <= within).sort((a, b) => gap(a) - gap(b))[0];
  }
}
