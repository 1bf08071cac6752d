import { MathUtils } from 'three';
import { landingsOf } from '../analysis/hindsight.js';
import { TRACE_RATE } from '../analysis/trace.js';
import { COLORS } from '../debug/overlays.js';
import { Changes } from './changes.js';
import { OnionSkins } from './onion-skins.js';
import { PALETTE } from './palette.js';
import type { Session } from './session.js';
import type { Side } from './side.js';

/** Seconds from the touchdown at which there are skins. They crowd where the legs reach. */
const MOMENTS = [-1.8, -1.5, -1.25, -1, -0.8, -0.62, -0.46, -0.32, -0.2, -0.1, 0, 0.16, 0.4];

type FlightSpan = [from: number, to: number];

/** Onion skins along one side's flight that is nearest the playhead. */
export class FlightSkins extends OnionSkins {
  flight: FlightSpan | null = null;
  private readonly drawn = new Changes();

  /** Without a side there are none. */
  follow({ time, take, avatarSet }: Session, side?: Side): void {
    const gap = ([from, to]: FlightSpan): number => Math.abs(MathUtils.clamp(time, from, to) - time);
    const flights = side
      ? landingsOf(side.trace).map((landing): FlightSpan => [landing.began, landing.time])
      : [];
    const flight = flights.sort((a, b) => gap(a) - gap(b)).at(0);
    const needs = [avatarSet, side?.tuning, take, flight?.join()];
    if (!this.drawn.differ(needs)) return;
    const ready = side && flight && side.scouted >= flight[1] - 1 / TRACE_RATE;
    // The old skins stay until the scout has been through the new flight.
    if (flight && !ready && avatarSet === this.drawn.last[0]) return;
    this.wipe();
    this.drawn.note(ready ? needs : []);
    this.flight = ready ? flight : null;
    if (!ready) return;
    const [from, lands] = flight;
    const times = MOMENTS.map((moment) => lands + moment).filter(
      (then) => then >= from && then <= take.duration,
    );
    const playback = side.playbackBefore(times[0]);
    for (const then of times) {
      playback.playTo(then);
      this.keep(playback.object, then === lands ? COLORS.landing : then < lands ? '#ffffff' : PALETTE.a);
    }
  }
}
