import type { Trace } from '../../analysis/trace.js';
import { PALETTE } from '../palette.js';
import { type SkinMoment, type SkinSpan, SpanSkins } from '../span-skins.js';
import { traversalsOf } from './traversal-probes.js';

/** How many skins there are from the start of a traversal to its end. */
const WITHIN = 6;
/** Seconds before its start, and after its end, at which there is one more. */
const BESIDE = 0.2;

/** Onion skins along one side's vault, mantle or ladder that is nearest the playhead. */
export class TraversalSkins extends SpanSkins {
  protected spansOf(trace: Trace): SkinSpan[] {
    return traversalsOf(trace);
  }

  protected momentsOf([from, to]: SkinSpan): SkinMoment[] {
    const within = Array.from(
      { length: WITHIN },
      (_, i): SkinMoment => [from + ((to - from) * i) / (WITHIN - 1), '#ffffff'],
    );
    return [[from - BESIDE, PALETTE.obstacle], ...within, [to + BESIDE, PALETTE.a]];
  }
}
