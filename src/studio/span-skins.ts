import { MathUtils } from 'three';
import { TRACE_RATE, type Trace } from '../analysis/trace.js';
import { Changes } from './changes.js';
import { OnionSkins } from './onion-skins.js';
import type { Session } from './session.js';
import type { Side } from './side.js';

/** Seconds of a take. */
export type SkinSpan = [from: number, to: number];

/** The seconds of a take at which there is a skin, and its colour. */
export type SkinMoment = [time: number, color: string];

/** Onion skins along whichever of a side's spans, such as its flights, is nearest the playhead. */
export abstract class SpanSkins extends OnionSkins {
  span: SkinSpan | null = null;
  private readonly drawn = new Changes();

  protected abstract spansOf(trace: Trace): SkinSpan[];
  /** In order of time. */
  protected abstract momentsOf(span: SkinSpan): SkinMoment[];

  /** Without a side there are none. */
  follow({ time, take, avatarSet }: Session, side?: Side): void {
    const gap = ([from, to]: SkinSpan): number => Math.abs(MathUtils.clamp(time, from, to) - time);
    const span = (side ? this.spansOf(side.trace) : []).sort((a, b) => gap(a) - gap(b)).at(0);
    const needs = [avatarSet, side?.tuning, take, span?.join()];
    if (!this.drawn.differ(needs)) return;
    const ready = side && span && side.scouted >= span[1] - 1 / TRACE_RATE;
    // The old skins stay until the scout has been through the new span.
    if (span && !ready && avatarSet === this.drawn.last[0]) return;
    this.wipe();
    this.drawn.note(ready ? needs : []);
    this.span = ready ? span : null;
    if (!ready) return;
    const moments = this.momentsOf(span).filter(([then]) => then >= 0 && then <= take.duration);
    const playback = side.playbackBefore(moments[0][0]);
    for (const [then, color] of moments) {
      playback.playTo(then);
      this.keep(playback.object, color);
    }
  }
}
