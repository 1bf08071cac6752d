import { landingsOf } from '../analysis/hindsight.js';
import type { Trace } from '../analysis/trace.js';
import { COLORS } from '../debug/overlays.js';
import { PALETTE } from './palette.js';
import { type SkinMoment, type SkinSpan, SpanSkins } from './span-skins.js';

/** Seconds from the touchdown at which there are skins. They crowd where the legs reach. */
const MOMENTS = [-1.8, -1.5, -1.25, -1, -0.8, -0.62, -0.46, -0.32, -0.2, -0.1, 0, 0.16, 0.4];

/** Onion skins along one side's flight that is nearest the playhead. */
export class FlightSkins extends SpanSkins {
  protected spansOf(trace: Trace): SkinSpan[] {
    return landingsOf(trace).map(({ began, time }) => [began, time]);
  }

  protected momentsOf([from, lands]: SkinSpan): SkinMoment[] {
    return MOMENTS.filter((moment) => lands + moment >= from).map((moment) => [
      lands + moment,
      moment === 0 ? COLORS.landing : moment < 0 ? '#ffffff' : PALETTE.a,
    ]);
  }
}
